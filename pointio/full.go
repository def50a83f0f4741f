//go:build !pointio_lite

package pointio

import (
	"archive/zip"
	"io"
	"strings"

	"github.com/netsim/netsim/pointio/internal/format"
	"github.com/netsim/netsim/pointio/internal/format/parquet"
	"github.com/netsim/netsim/pointio/internal/format/xlsx"
)

func (g *gatherer) readXLSX(file *io.SectionReader, archive *zip.Reader) (format.Writer, error) {
	csv, err := xlsx.AsCSV(g.ctx, file, archive, g.opts.Sheet, g.opts.MaxBytes, g)
	if err != nil {
		return nil, err
	}
	return g.readText(strings.NewReader(csv))
}

func (g *gatherer) readParquet(c *content) (format.Writer, error) {
	data, err := c.whole(g.opts.KeepSource) // WriteRows reads it again, after the file is closed
	if err != nil {
		return nil, err
	}
	return parquet.Read(data, g.opts.MaxBytes, g)
}
