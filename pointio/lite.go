//go:build pointio_lite

package pointio

import (
	"archive/zip"
	"errors"
	"io"

	"github.com/netsim/netsim/pointio/internal/format"
)

func (*gatherer) readXLSX(*io.SectionReader, *zip.Reader) (format.Writer, error) {
	return nil, errors.New("this is an Excel workbook (xlsx), which only the netsim command reads; use that, or save the sheet as CSV")
}

func (*gatherer) readParquet(*content) (format.Writer, error) {
	return nil, errors.New("this is a Parquet file, which only the netsim command reads")
}
