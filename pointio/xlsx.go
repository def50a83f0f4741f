//go:build !pointio_lite

package pointio

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/sync/errgroup"

	"github.com/netsim/netsim/internal/guard"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/pointio/internal/cell"
)

// Every cell's XML has its own address, so a sheet shrinks less than 30 times.
const (
	xlsxExpansion     = 64
	xlsxFreeExpansion = 16 << 20
)

// readXLSX reads a sheet as the CSV that it would be saved as, since it has the same
// titles, headers and totals. A line is then a row of the sheet.
func (r *reader) readXLSX(file *io.SectionReader, archive *zip.Reader) error {
	budget := min(max(xlsxFreeExpansion, xlsxExpansion*file.Size()), r.opts.MaxBytes)
	left := uint64(budget)
	for _, f := range archive.File { // archive/zip holds each to the size that it claims
		if f.UncompressedSize64 > left {
			return fmt.Errorf("the workbook expands past its limit of %s; if it is sound, save the sheet as CSV", byteSize(budget))
		}
		left -= f.UncompressedSize64
	}
	var group errgroup.Group
	var csv string
	group.Go(func() error { return r.checkXML(archive) })
	group.Go(func() (err error) {
		defer guard.Recover(&err)
		book, err := excelize.OpenReader(file, excelize.Options{UnzipSizeLimit: budget, UnzipXMLSizeLimit: budget})
		if err != nil {
			return err
		}
		defer book.Close()
		name, err := r.chooseSheet(book)
		if err == nil {
			csv, err = r.sheetAsCSV(book, name, budget)
		}
		return err
	})
	if err := group.Wait(); errors.As(err, new(*Error)) || errors.Is(err, ErrTooManyRows) {
		return err
	} else if err != nil {
		return fmt.Errorf("the workbook is damaged: %s", text.Plain(err.Error()))
	}
	blocks := &blockReader{r: strings.NewReader(csv)}
	head, err := blocks.head()
	if r.size = int64(len(csv)); err != nil {
		return err
	}
	return r.readTable(Excel, blocks, head, takeExcerpt(head, blocks.done, dialect{delimiter: ',', sheet: true}, sampleRows))
}

// checkXML finds the damage at which excelize would end a sheet in silence.
func (r *reader) checkXML(archive *zip.Reader) error {
	for _, f := range archive.File {
		if path.Ext(f.Name) != ".xml" {
			continue
		}
		part, err := f.Open()
		for d := xml.NewDecoder(part); err == nil && r.ctx.Err() == nil; {
			_, err = d.Token()
		}
		if err != io.EOF { //nolint:errorlint // the decoder's own
			return fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return nil
}

// chooseSheet returns the sheet in the options, or the only visible one with numbers.
func (r *reader) chooseSheet(book *excelize.File) (string, error) {
	names := book.GetSheetList()
	list := func(names []string) string { return text.Plain(text.List(names, 12)) }
	if want := r.opts.Sheet; want != "" {
		if k := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, want) }); k >= 0 {
			return names[k], nil
		} else if n, ok := cell.Whole(want); ok && n >= 1 && n <= len(names) {
			return names[n-1], nil
		}
		return "", failf("there is no sheet %s; the sheets are %s", cell.Quote(want), list(names)).advise("check --sheet")
	}
	if len(names) == 1 {
		return names[0], nil
	}
	numeric := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		visible, _ := book.GetSheetVisible(name)
		return !visible || !startsWithNumbers(book, name)
	})
	switch len(numeric) {
	case 0:
		return "", failf("no points: no visible sheet starts with numbers; the sheets are %s", list(names)).advise("choose with --sheet")
	case 1:
		r.note("read the sheet %s", cell.Quote(numeric[0]))
		return numeric[0], nil
	}
	return "", failf("several sheets hold numbers: %s", list(numeric)).advise("choose with --sheet")
}

func startsWithNumbers(book *excelize.File, name string) bool {
	rows, err := book.Rows(name)
	for n := 0; err == nil && n < sampleRows && rows.Next(); n++ {
		if cells, _ := rows.Columns(excelize.Options{RawCellValue: true}); slices.ContainsFunc(cells, isNumeric) {
			return true
		}
	}
	return false
}

// A date, a time or a truth value is stored as a number, and told only by how it is shown.
var shownAsText = regexp.MustCompile(`^(TRUE|FALSE)$|\d[-/.]\d+[-/.]\d|\d:\d\d|^\d+[-/]\d+$|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec`)

func (r *reader) sheetAsCSV(book *excelize.File, name string, budget int64) (string, error) {
	raw, err := book.Rows(name)
	if err != nil {
		return "", err
	}
	shown, _ := book.Rows(name)
	var rows [][]string
	width, size, hasDates := 0, int64(0), false
	for r.ctx.Err() == nil && raw.Next() {
		cells, err := raw.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return "", err
		}
		// Showing cells is slow, so past the sample it is only for sheets that need it.
		if (hasDates || len(rows) < sampleRows) && shown.Next() {
			texts, _ := shown.Columns()
			for j, s := range texts[:min(len(texts), len(cells))] {
				if s != cells[j] && shownAsText.MatchString(s) && !strings.Contains(s, "°") {
					cells[j], hasDates = s, true
				}
			}
		}
		for _, s := range cells {
			size += int64(len(s))
		}
		if rows, width = append(rows, cells), max(width, len(cells)); size+int64(width)*int64(len(rows)) > budget {
			return "", failf("the sheet's cells, empty ones too, expand past its limit of %s; if it is sound, save it as CSV", byteSize(budget))
		}
	}
	var csv strings.Builder
	for _, cells := range rows {
		writeCSVLine(&csv, cells, width)
	}
	return csv.String(), errors.Join(r.ctx.Err(), raw.Error())
}

var inQuotes = strings.NewReplacer(`"`, `""`, "\r\n", " ", "\n", " ", "\r", " ")

// writeCSVLine differs from encoding/csv in keeping a row to one line, and in quoting a
// name that would make its row a comment.
func writeCSVLine(csv *strings.Builder, cells []string, width int) {
	for j, s := range cells {
		if j > 0 {
			csv.WriteByte(',')
		}
		if strings.ContainsAny(s, ",\"\r\n") || j == 0 && extent(cells) > 1 && strings.TrimSpace(s) != "" && (dialect{}).isAside(s) {
			s = `"` + inQuotes.Replace(s) + `"`
		}
		csv.WriteString(s)
	}
	if len(cells) > 0 {
		csv.WriteString(strings.Repeat(",", width-len(cells)))
	}
	csv.WriteByte('\n')
}
