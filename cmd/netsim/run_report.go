package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"runtime"
	"strconv"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

type runJSON struct {
	ballJSON
	Gap        *float64    `json:"gap"`
	Cycles     int         `json:"cycles"`
	Stop       solver.Stop `json:"stop"`
	Engine     string      `json:"engine"`
	Rule       string      `json:"rule"`
	Wiring     string      `json:"wiring"`
	FanIn      int         `json:"fan_in,omitempty"`
	Goroutines int         `json:"goroutines"`
	Seconds    float64     `json:"seconds"`
	Exact      exactJSON   `json:"exact"`
}

type exactJSON struct {
	Center  []float64     `json:"center"`
	Radius  float64       `json:"radius"`
	Support []supportJSON `json:"support"`
}

func (f *runFlags) report(w io.Writer, data *dataset, run scene.Run) error {
	if !f.json {
		return f.summarize(data, run).print(w)
	}
	result := run.Result
	keys := runJSON{
		ballJSON: data.ballJSON(result.Ball), Cycles: result.Cycles, Stop: result.Stop,
		Engine: f.engine, Rule: f.config.Rule.String(), Wiring: result.Wiring.String(), FanIn: f.fanIn(result),
		Goroutines: result.Goroutines, Seconds: result.Elapsed.Seconds(),
		Exact: exactJSON{run.Exact.Center, run.Exact.Radius, data.supportJSON(run.Exact)},
	}
	if gap := result.Gap(); !math.IsInf(gap, 1) {
		keys.Gap = &gap
	}
	if f.isSequential() {
		keys.Wiring = "none"
	}
	return printJSON(w, keys)
}

func (f *runFlags) fanIn(result network.Result) int {
	if result.Wiring != network.Tree {
		return 0
	}
	return cmp.Or(f.config.FanIn, network.DefaultFanIn)
}

// runDigits is enough to show where a run's ball and the exact one part.
const runDigits = 9

func (f *runFlags) summarize(data *dataset, run scene.Run) *summary {
	s, result := new(summary), run.Result
	if f.trace.isPrinted() && !f.trace.neurons {
		s.blank()
	}
	data.describe(s)
	s.add("engine", "%s", f.describeEngine(result))
	if f.config.Rule == solver.Corrective {
		s.add("rule", "corrective")
	} else {
		s.add("rule", "paper, rate %s", f.config.Rate)
	}
	if caveat := f.config.Rate.Caveat(); caveat != "" {
		s.add("", "%s", caveat)
	}
	s.add("stopped", "after %s: %s", text.Count(result.Cycles, "cycle"), f.describeStop(result.Stop))
	if result.Cycles > 0 {
		s.add("time", "%s, or %s a cycle", text.Duration(result.Elapsed), text.Duration(result.Elapsed/time.Duration(result.Cycles)))
	}

	s.blank()
	s.add("centre", "%s", data.center(result.Ball, runDigits))
	s.add("radius", "%s", data.length(result.Radius, runDigits))
	s.add("lower bound", "%s", data.length(result.LowerBound, runDigits))
	if gap := result.Gap(); math.IsInf(gap, 1) {
		s.add("gap", "unknown, while the lower bound is 0")
	} else {
		s.add("gap", "%s (radius / lower bound - 1)", text.Number(gap, 3))
	}

	s.blank()
	s.add("exact centre", "%s", data.center(run.Exact, runDigits))
	s.add("exact radius", "%s", data.length(run.Exact.Radius, runDigits))
	var rows []string
	for _, i := range run.Exact.Support {
		rows = append(rows, strconv.Itoa(data.Row(i)))
		if label := data.Label(i); label != "" {
			rows[len(rows)-1] += " (" + text.Plain(label) + ")"
		}
	}
	s.add("support rows", "%s", text.List(rows, 12))
	apart := floats.Distance(result.Center, run.Exact.Center, 2)
	if data.onEarth() {
		apart = run.Exact.Distance(result.Center)
	}
	s.add("centre error", "%s from the exact centre", data.length(apart, 3))
	return s
}

func (f *runFlags) describeEngine(result network.Result) string {
	if f.isSequential() {
		return "sequential, with no goroutines"
	}
	wiring := result.Wiring.String() + " wiring"
	if fanIn := f.fanIn(result); fanIn > 0 {
		wiring += fmt.Sprintf(" with fan-in %d", fanIn)
	}
	return fmt.Sprintf("network, %s, %s on %s", wiring, text.Count(result.Goroutines, "goroutine"), text.Count(runtime.GOMAXPROCS(0), "core"))
}

func (f *runFlags) describeStop(stop solver.Stop) string {
	tolerance := cmp.Or(f.config.Tolerance, f.config.Rule.DefaultTolerance())
	switch stop {
	case solver.GapClosed:
		return fmt.Sprintf("the gap is within the tolerance, %g", tolerance)
	case solver.StepSmall:
		return fmt.Sprintf("W moved by less than %g of the radius, which does not bound the gap", tolerance)
	case solver.SupportWon:
		return "a support point won, so the ball is exact to rounding"
	case solver.RanCycles:
		return "as many as were asked for"
	case solver.HitLimit:
		return fmt.Sprintf("the cycle limit came before the tolerance, %g", tolerance)
	}
	return "interrupted; this is the best ball so far"
}
