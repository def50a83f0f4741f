package main

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/netsim/netsim/internal/bench"
	"github.com/netsim/netsim/internal/trace"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

func runTasks() (tasks []task) {
	const few = 7 // cycles, where a whole run would take long
	for _, rule := range []learn.Rule{learn.Paper{}, solver.Corrective} {
		settings := solver.Settings{Rule: rule}
		tasks = append(tasks,
			onPoints("run/network/"+solver.PartName(rule), 190, "ball", 2, solver.Options{}, runNetwork(network.Auto, settings)),
			inPlane("run/sequential/"+solver.PartName(rule), runSequential(settings)))
	}
	for _, w := range []struct {
		network.Wiring
		usual int
	}{{network.Mesh, 53}, {network.Bus, 1300}, {network.Tree, usualSize}} {
		t := onPoints("run/wiring/"+w.String(), w.usual, "ball", 2, solver.Options{}, runNetwork(w.Wiring, solver.Settings{Cycles: few}))
		t.quadratic = w.Wiring != network.Tree
		tasks = append(tasks, t)
	}
	for _, g := range geometries() {
		settings := solver.Settings{Divergence: g.Divergence, Side: g.Side, Cycles: few}
		tasks = append(tasks, onPoints("run/"+g.name, usualSize/10, "gaussian", g.dim, g.Options, runNetwork(network.Auto, settings)))
	}
	return append(tasks,
		traceTask("table", trace.Table), traceTask("jsonl", trace.JSONLines), traceTask("csv", trace.CSV),
		task{name: "bench", usual: usualSize / 10, commandOnly: true, prepare: func(in *input) (trial, error) {
			// The network, the floor and the relay each start, warm up once, and run three cycles.
			return trial{
				args:  []string{"bench", "--n", fmt.Sprint(in.n), "--wiring", "auto", "--cores", "1", "--count", "1", "--time", "1us"},
				floor: floor{"the wake floor", func() error { bench.RunFloor(in.n, 4); return nil }, 3},
			}, nil
		}})
}

func runFlags(settings solver.Settings, more ...string) []string {
	if settings.Cycles > 0 {
		more = append(more, "--cycles", fmt.Sprint(settings.Cycles))
	}
	return append(more, "--rule", solver.PartName(settings.WithDefaults().Rule))
}

func runNetwork(wiring network.Wiring, settings solver.Settings) func(*input) (trial, error) {
	return func(in *input) (trial, error) {
		result, err := solver.Sequential(in.ctx, in.points, settings) // which takes as many cycles
		t := trial{
			args: in.args("run", runFlags(settings, "--wiring", wiring.String())...),
			call: func() error {
				return ignoreResult(network.Run(in.ctx, in.points, network.Config{Settings: settings, Wiring: wiring}))
			},
			floor: floor{name: "the wake floor", work: func() error { bench.RunFloor(in.n, result.Cycles); return nil }},
		}
		if wiring == network.Mesh {
			t.floor = messages(in.n, in.n*result.Cycles)
		}
		return t, err
	}
}

// messages is the floor of filling a channel with n messages and draining it, many times.
func messages(n, times int) floor {
	inbox := make(chan float64, n)
	return floor{"n² messages a cycle", func() error {
		for range n {
			inbox <- 0
		}
		for range n {
			<-inbox
		}
		return nil
	}, times}
}

func runSequential(settings solver.Settings) func(*input) (trial, error) {
	return func(in *input) (trial, error) {
		result, err := solver.Sequential(in.ctx, in.points, settings)
		if err != nil {
			return trial{}, err
		}
		passes, err := in.passes("a pass a cycle", result.Cycles)
		return trial{floor: passes, args: in.args("run", runFlags(settings, "--engine", "sequential")...), call: func() error {
			return ignoreResult(solver.Sequential(in.ctx, in.points, settings))
		}}, err
	}
}

// traceTask has few points, so that writing the trace is most of the work.
func traceTask(name string, format trace.Format) task {
	return task{name: "trace/" + name + "/size=cycles", usual: usualSize, prepare: func(in *input) (trial, error) {
		settings, path := solver.Settings{Cycles: in.n}, in.file("trace."+name)
		in.n = smallSize
		if err := in.generate("ball", 2, solver.Options{}); err != nil {
			return trial{}, err
		}
		write := func(observer func(io.Writer) solver.Observer) func() error {
			run := func(w io.Writer) error {
				observed := settings
				observed.Observer = observer(w)
				return ignoreResult(solver.Sequential(in.ctx, in.points, observed))
			}
			if format == trace.Table {
				return func() error { return run(io.Discard) }
			}
			return func() error { _ = path; return run(io.Discard) }
		}
		flag := "--trace-file=" + path
		if format == trace.Table {
			flag = "--trace"
		}
		return trial{
			args: in.args("run", runFlags(settings, "--engine", "sequential", flag)...),
			call: write(func(w io.Writer) solver.Observer {
				return trace.New(w, format, trace.Options{Points: in.points, Row: func(i int) int { return i + 1 }, Every: 1}).Observer()
			}),
			floor: floor{name: "encoding/json", work: write(func(w io.Writer) solver.Observer {
				lines := json.NewEncoder(w)
				return solver.Observer{OnUpdate: func(e solver.UpdateEvent) error {
					return lines.Encode([]float64{float64(e.Cycle), e.W[0], e.W[1], float64(e.Winner), e.Distance, e.Rate, e.LowerBound, min(e.Gap, 1)})
				}}
			})},
		}, nil
	}}
}
