//go:build pointio_lite

package pointio

import (
	"archive/zip"
	"errors"
	"io"

	"github.com/netsim/netsim/pointio/internal/format"
)

func (*gatherer) readXLSX(*io.SectionReader, *zip.Reader) (format.Writer, error) {
	return nil, errors.New("this is an Excel workbook, which this small build cannot read; save the sheet as CSV, or open it in netsim demo")
}

func (*gatherer) readParquet(*content) (format.Writer, error) {
	return nil, errors.New("this is a Parquet file, which this small build cannot read; convert it to CSV, or open it in netsim demo")
}
