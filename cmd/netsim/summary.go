package main

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// summary is a result laid out for a person: named lines, and tables.
type summary struct{ bytes.Buffer }

func (s *summary) add(name, format string, args ...any) {
	fmt.Fprintf(s, "%-13s %s\n", name, fmt.Sprintf(format, args...))
}

func (s *summary) blank() { s.WriteByte('\n') }

// table adds aligned rows, the first being the headings. A user's text must have
// been through text.Plain.
func (s *summary) table(rows [][]string) {
	columns := tabwriter.NewWriter(s, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(columns, "  "+strings.TrimRight(strings.Join(row, "\t"), "\t"))
	}
	_ = columns.Flush() // into memory
}

func (s *summary) print(w io.Writer) error {
	_, err := s.WriteTo(w)
	return err
}
