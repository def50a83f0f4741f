package bench

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/netsim/netsim/internal/bench/measure"
	"github.com/netsim/netsim/network"
)

// WriteCSV writes a row for each result, with a column for each of its JSON keys.
// Where JSON leaves a key out, the cell is empty.
func WriteCSV(w io.Writer, results []Result) error {
	rows := make([][]string, 1+len(results))
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Result]()) {
		key, option, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key == "" || key == "-" {
			continue
		}
		rows[0] = append(rows[0], key)
		for i, result := range results {
			cell := ""
			value, err := reflect.ValueOf(result).FieldByIndexErr(field.Index) // it fails on nil Figures
			if err == nil && (option != "omitempty" || !value.IsZero()) {
				cell = fmt.Sprint(value)
			}
			rows[i+1] = append(rows[i+1], cell)
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// WriteBenchstat writes a line for each repeat, in Go's benchmark format.
func WriteBenchstat(w io.Writer, results []Result) error {
	out, m := bufio.NewWriter(w), measure.ThisMachine()
	fmt.Fprintf(out, "goos: %s\ngoarch: %s\ncpu: %s\ngo: %s\nkernel: %s\n", m.OS, m.Arch, m.CPU, m.Go, m.Kernel)
	if len(results) > 0 {
		fmt.Fprintf(out, "shape: %s\nseed: %d\n", results[0].Shape, results[0].Seed)
	}
	for _, r := range results {
		if r.Skipped != "" {
			fmt.Fprintf(out, "--- SKIP: Benchmark%s: %s\n", r.name(), r.Skipped)
		}
		for _, f := range r.Repeats {
			fmt.Fprintf(out, "Benchmark%s\t%d\t%.0f ns/op", r.name(), f.Cycles, 1e9*f.Median)
			for _, metric := range []struct {
				name    string
				seconds float64
			}{
				{"p99", f.P99}, {"distance", f.Distance}, {"rank", f.Rank}, {"update", f.Update},
				{"floor", f.Floor}, {"relay", f.Relay}, {"sequential", f.Sequential}, {"critical-path", f.CriticalPath},
			} {
				fmt.Fprintf(out, "\t%.1f %s-ns/op", 1e9*metric.seconds, metric.name)
			}
			fmt.Fprintf(out, "\t%.3f x-floor\t%d messages/op\t%d comparisons/op\t%.0f B/neuron\n",
				ratio(f.Median, f.Floor), f.Messages, f.Comparisons, f.BytesPerNeuron)
		}
	}
	return out.Flush()
}

// name is the cell's name as a Go benchmark. It keeps the wiring that was asked for,
// so that benchstat pairs auto's cells even if auto comes to choose otherwise.
func (c Cell) name() string {
	wiring := c.Wiring
	if c.Auto {
		wiring = "auto"
	}
	if c.FanIn > 0 && (!c.Auto || c.FanIn != network.DefaultFanIn) {
		wiring += fmt.Sprint("/fan-in=", c.FanIn)
	}
	return fmt.Sprintf("Cycle/n=%d/dim=%d/divergence=%s/side=%s/rule=%s/wiring=%s/cores=%d",
		c.N, c.Dim, c.Divergence, c.Side, c.Rule, wiring, c.Cores)
}
