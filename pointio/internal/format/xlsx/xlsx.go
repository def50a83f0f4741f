// Package xlsx reads a sheet of an Excel workbook.
package xlsx

import (
	"archive/zip"
	"context"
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
	"github.com/netsim/netsim/pointio/internal/fault"
	"github.com/netsim/netsim/pointio/internal/format"
	"github.com/netsim/netsim/pointio/internal/layout"
)

// Every cell's XML has its own address, so a sheet shrinks less than 30 times.
const expansion, freeExpansion = 64, 16 << 20

// AsCSV returns a sheet as it would be saved, since it has the same titles, headers and
// totals as any table. A line is then a row of the sheet.
func AsCSV(ctx context.Context, file *io.SectionReader, archive *zip.Reader, sheet string, maxBytes int64, sink format.Sink) (csv string, err error) {
	budget := min(max(freeExpansion, expansion*file.Size()), maxBytes)
	left := uint64(budget)
	for _, f := range archive.File { // archive/zip holds each to the size that it claims
		if f.UncompressedSize64 > left {
			return "", fmt.Errorf("the workbook expands past its limit of %s; if it is sound, save the sheet as CSV", format.Size(budget))
		}
		left -= f.UncompressedSize64
	}
	var group errgroup.Group
	group.Go(func() error { return checkXML(ctx, archive) })
	group.Go(func() (err error) {
		defer guard.Recover(&err)
		book, err := excelize.OpenReader(file, excelize.Options{UnzipSizeLimit: budget, UnzipXMLSizeLimit: budget})
		if err != nil {
			return err
		}
		defer book.Close()
		name, err := chooseSheet(book, sheet, sink)
		if err == nil {
			csv, err = writeSheet(ctx, book, name, budget)
		}
		return err
	})
	if err = group.Wait(); err != nil && !errors.As(err, new(*fault.Error)) {
		err = fmt.Errorf("the workbook is damaged: %s", text.Plain(err.Error()))
	}
	return csv, err
}

// checkXML finds the damage at which excelize would end a sheet in silence.
func checkXML(ctx context.Context, archive *zip.Reader) error {
	for _, f := range archive.File {
		if path.Ext(f.Name) != ".xml" {
			continue
		}
		part, err := f.Open()
		for d := xml.NewDecoder(part); err == nil && ctx.Err() == nil; {
			_, err = d.Token()
		}
		if err != io.EOF { //nolint:errorlint // the decoder's own
			return fmt.Errorf("%s: %w", f.Name, err)
		}
	}
	return nil
}

// chooseSheet returns the sheet that is wanted, or the only visible one with numbers.
func chooseSheet(book *excelize.File, want string, sink format.Sink) (string, error) {
	names := book.GetSheetList()
	list := func(names []string) string { return text.Plain(text.List(names, 12)) }
	if want != "" {
		if k := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, want) }); k >= 0 {
			return names[k], nil
		} else if n, ok := cell.Whole(want); ok && n >= 1 && n <= len(names) {
			return names[n-1], nil
		}
		return "", fault.New("there is no sheet %s; the sheets are %s", cell.Quote(want), list(names)).Advise("check --sheet")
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
		return "", fault.New("no points: no visible sheet starts with numbers; the sheets are %s", list(names)).Advise("choose with --sheet")
	case 1:
		sink.Note("read the sheet %s", cell.Quote(numeric[0]))
		return numeric[0], nil
	}
	return "", fault.New("several sheets hold numbers: %s", list(numeric)).Advise("choose with --sheet")
}

func startsWithNumbers(book *excelize.File, name string) bool {
	rows, err := book.Rows(name)
	for n := 0; err == nil && n < layout.SampleRows && rows.Next(); n++ {
		if cells, _ := rows.Columns(excelize.Options{RawCellValue: true}); slices.ContainsFunc(cells, cell.IsNumeric) {
			return true
		}
	}
	return false
}

// A date, a time or a truth value is stored as a number, and told only by how it is shown.
var shownAsText = regexp.MustCompile(`^(TRUE|FALSE)$|\d[-/.]\d+[-/.]\d|\d:\d\d|^\d+[-/]\d+$|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec`)

func writeSheet(ctx context.Context, book *excelize.File, name string, budget int64) (string, error) {
	raw, err := book.Rows(name)
	if err != nil {
		return "", err
	}
	shown, _ := book.Rows(name)
	var rows [][]string
	width, size, hasDates := 0, int64(0), false
	for ctx.Err() == nil && raw.Next() {
		cells, err := raw.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return "", err
		}
		// Showing cells is slow, so past the sample it is only for sheets that need it.
		if (hasDates || len(rows) < layout.SampleRows) && shown.Next() {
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
			return "", fault.New("the sheet's cells, empty ones too, expand past its limit of %s; if it is sound, save it as CSV", format.Size(budget))
		}
	}
	var csv strings.Builder
	for _, cells := range rows {
		writeCSVLine(&csv, cells, width)
	}
	return csv.String(), errors.Join(ctx.Err(), raw.Error())
}

var inQuotes = strings.NewReplacer(`"`, `""`, "\r\n", " ", "\n", " ", "\r", " ")

// writeCSVLine differs from encoding/csv in keeping a row to one line, and in quoting a
// name that would make its row a comment.
func writeCSVLine(csv *strings.Builder, cells []string, width int) {
	for j, s := range cells {
		if j > 0 {
			csv.WriteByte(',')
		}
		if strings.ContainsAny(s, ",\"\r\n") || j == 0 && strings.TrimSpace(s) != "" && format.IsAside(s) && strings.Join(cells[1:], "") != "" {
			s = `"` + inQuotes.Replace(s) + `"`
		}
		csv.WriteString(s)
	}
	if len(cells) > 0 {
		csv.WriteString(strings.Repeat(",", width-len(cells)))
	}
	csv.WriteByte('\n')
}
