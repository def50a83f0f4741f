package pointio

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/netsim/netsim/pointio/internal/fault"
	"github.com/netsim/netsim/pointio/internal/format"
	"github.com/netsim/netsim/pointio/internal/format/delimited"
	"github.com/netsim/netsim/pointio/internal/format/json"
	"github.com/netsim/netsim/pointio/internal/format/npy"
	"github.com/netsim/netsim/pointio/internal/format/obj"
	"github.com/netsim/netsim/pointio/internal/format/wkt"
)

// readFormat tells the format by its first bytes, and has it send its rows.
func (g *gatherer) readFormat(input io.Reader) (format.Writer, error) {
	c, err := openContent(g.ctx, input, g.opts.MaxBytes)
	if err != nil {
		return nil, err
	}
	start, err := peek(c.Reader)
	switch {
	case err != nil:
		return nil, err
	case bytes.HasPrefix(start, []byte("PK\x03\x04")):
		g.table.Format = Excel
		return g.readZip(c)
	case g.opts.Sheet != "":
		return nil, fault.New("this is not an Excel workbook, so it has no sheets").Advise("leave out --sheet")
	case bytes.HasPrefix(start, []byte("PAR1")) && isBinary(start):
		g.table.Format = Parquet
		return g.readParquet(c)
	case bytes.HasPrefix(start, []byte(npy.Magic)):
		g.table.Format = NumPy
		return npy.Read(c.Reader, g.opts.MaxNumbers, g.opts.forLayout(""), g)
	}
	decoded := bufio.NewReaderSize(transform.NewReader(c, unicode.BOMOverride(transform.Nop)), bufferSize)
	if len(start) == 0 || start[0] < 0xef { // no byte-order mark, so save the copying
		decoded = c.Reader
	}
	if start, err = peek(decoded); err != nil {
		return nil, err
	} else if err := refuseForeign(start, c.file); err != nil {
		return nil, err
	}
	if g.table.Format = Delimited; json.Is(string(start)) {
		g.table.Format = JSON
		return json.Read(decoded, g.opts.forLayout(""), g)
	}
	return g.readText(decoded)
}

func (g *gatherer) readText(input io.Reader) (format.Writer, error) {
	text, err := format.OpenText(input)
	switch isSheet := g.table.Format == Excel; {
	case err != nil:
		return nil, err
	case strings.TrimSpace(text.Head) == "":
		return nil, errors.New("no points: the input is empty")
	case !isSheet && obj.Is(text.Head):
		return obj.Read(text, g)
	case !isSheet && wkt.Is(text.Head):
		return wkt.Read(text, g)
	default:
		return delimited.Read(text, isSheet, g.opts.forLayout(""), g)
	}
}

func (g *gatherer) readZip(c *content) (format.Writer, error) {
	file, err := c.whole(false)
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(file, file.Size())
	if err != nil {
		return nil, fmt.Errorf("the workbook or zip archive is damaged or cut short: %w", err)
	} else if err := refuseArchive(archive); err != nil {
		return nil, err
	}
	return g.readXLSX(file, archive)
}
