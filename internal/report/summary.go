// Package report writes the results of the commands, as text for people and as JSON.
package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/netsim/netsim/internal/text"
)

// JSON writes a value on one line.
func JSON(w io.Writer, value any) error { return json.NewEncoder(w).Encode(value) }

// Summary is a result laid out for a person: named lines, sentences and tables. A
// user's text must have been through [text.Plain].
type Summary struct{ bytes.Buffer }

// Add adds a named value. A long one goes on under its own start.
func (s *Summary) Add(name, format string, args ...any) {
	s.WriteString(text.Wrap(fmt.Sprintf("%-13s ", name), fmt.Sprintf(format, args...)) + "\n")
}

// Say adds a sentence, wrapped to the terminal's width.
func (s *Summary) Say(format string, args ...any) {
	s.WriteString(text.Wrap("", fmt.Sprintf(format, args...)) + "\n")
}

// Blank adds an empty line.
func (s *Summary) Blank() { s.WriteByte('\n') }

// Table adds aligned rows, the first being the headings.
func (s *Summary) Table(rows [][]string) {
	columns := tabwriter.NewWriter(s, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(columns, "  "+strings.TrimRight(strings.Join(row, "\t"), "\t"))
	}
	_ = columns.Flush() // into memory
}

// Print writes the summary out, and empties it.
func (s *Summary) Print(w io.Writer) error {
	_, err := s.WriteTo(w)
	return err
}
