package bench

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
)

// Records returns a function that writes a struct as a line of JSON or, for the format
// "csv", as a row under its JSON keys. Where JSON leaves a key out, the cell is empty.
func Records[T any](w io.Writer, format string) func(T) error {
	if format != "csv" {
		lines := json.NewEncoder(w)
		return func(record T) error { return lines.Encode(record) }
	}
	key := func(field reflect.StructField) string { return strings.TrimSuffix(field.Tag.Get("json"), ",omitempty") }
	fields := slices.DeleteFunc(reflect.VisibleFields(reflect.TypeFor[T]()), func(f reflect.StructField) bool { return key(f) == "" || key(f) == "-" })
	table := csv.NewWriter(w)
	_ = table.Write(each(fields, key)) // the first row reports a failure
	return func(record T) error {
		whole := reflect.ValueOf(record)
		return table.WriteAll([][]string{each(fields, func(field reflect.StructField) string {
			value, err := whole.FieldByIndexErr(field.Index) // it fails on nil Figures
			if err != nil || value.IsZero() && strings.HasSuffix(field.Tag.Get("json"), ",omitempty") {
				return ""
			}
			return fmt.Sprint(value)
		})})
	}
}

// WriteBenchstat writes a line for each repeat, in Go's benchmark format. What one would
// compare across is in a comment, as benchstat keeps apart files whose keys differ.
func WriteBenchstat(w io.Writer, results Results) error {
	out, m := bufio.NewWriter(w), results[0].Machine
	fmt.Fprintf(out, "# %s, %s kernel, commit %s\ngoos: %s\ngoarch: %s\ncpu: %s\n", m.Go, m.Kernel, m.Commit, m.OS, m.Arch, m.CPU)
	fmt.Fprintf(out, "shape: %s\nseed: %d\n", results[0].Shape, results[0].Seed)
	for _, r := range results {
		if r.Skipped != "" {
			fmt.Fprintf(out, "--- SKIP: Benchmark%s: %s\n", r.name(), r.Skipped)
		}
		for _, f := range r.Repeats {
			fmt.Fprintf(out, "Benchmark%s\t%d\t%.0f ns/op", r.name(), f.Cycles, 1e9*f.Median)
			units := strings.Fields("p99 max distance rank update floor relay sequential critical-path")
			for i, seconds := range []float64{f.P99, f.Max, f.Distance, f.Rank, f.Update, f.Floor, f.Relay, f.Sequential, f.CriticalPath} {
				fmt.Fprintf(out, "\t%.1f %s-ns/op", 1e9*seconds, units[i])
			}
			fmt.Fprintf(out, "\t%.3f x-floor\t%.4g steps/op\t%d messages/op\t%d comparisons/op\t%.0f B/neuron\n",
				ratio(f.Median, f.Floor), f.Steps, f.Messages, f.Comparisons, f.BytesPerNeuron)
		}
	}
	return out.Flush()
}

// name is the cell's name as a Go benchmark. It keeps the wiring that was asked for,
// so that benchstat pairs auto's cells even if auto comes to choose otherwise.
func (r *Result) name() string {
	wiring := r.Asked["wiring"]
	if r.Value("fan-in") != "" {
		wiring += fmt.Sprint("/fan-in=", r.FanIn)
	}
	return fmt.Sprintf("Cycle/n=%d/dim=%d/divergence=%s/side=%s/rule=%s/competition=%s/wiring=%s/barrier=%s/cores=%d",
		r.N, r.Dim, r.Divergence, r.Side, r.Rule, r.Competition, wiring, r.Barrier, r.Cores)
}
