//go:build !pointio_lite

package pointio

import (
	"archive/zip"
	"errors"
	"io"
)

func (*reader) readXLSX(*io.SectionReader, *zip.Reader) error {
	return errors.New("this is an Excel workbook (xlsx), which netsim does not read; save the sheet as CSV")
}

func (*reader) readParquet(*content) error {
	return errors.New("this is a Parquet file, which netsim does not read")
}
