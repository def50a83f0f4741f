package main

import (
	"cmp"
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

type runFlags struct {
	source sourceFlags
	config network.Config
	engine string
	cores  int
	trace  traceFlags
	json   bool
	plot   string
}

func addRuleFlag(cmd *cobra.Command, target *solver.Rule) {
	addParsedFlag(cmd, target, "rule", "paper steps toward each winner; corrective jumps to the centre of all so far",
		solver.ParseRule, "paper", "corrective")
}

func addFanInFlag(cmd *cobra.Command, target *int) {
	addCountFlag(cmd, target, "fan-in", "neurons in each RANKNET of a tree (default "+strconv.Itoa(network.DefaultFanIn)+")")
}

func (f *runFlags) add(cmd *cobra.Command) {
	c := &f.config
	f.source.add(cmd)
	addEngineFlag(cmd, &f.engine, "network, or sequential for the same steps in a plain loop", "network", "sequential")
	addParsedFlag(cmd, &c.Wiring, "wiring", "how middle neurons hear each other: auto, mesh, bus or tree",
		network.ParseWiring, "auto", "mesh", "bus", "tree")
	addFanInFlag(cmd, &c.FanIn)
	addRuleFlag(cmd, &c.Rule)
	addParsedFlag(cmd, &c.Rate, "rate", "learning rate of the paper's rule: harmonic, power:P,\nconstant:A or geometric:Q",
		solver.ParseRate, "harmonic", "power:", "constant:", "geometric:")
	start := "random"
	addParsedFlag(cmd, &start, "start", "the first W: random, first, or coordinates X,Y,…", f.parseStart, "random", "first")
	cmd.Flags().Var(&parsedValue[float64]{target: &c.Tolerance, parse: parseTolerance, kind: "float"},
		"tol", "tolerance of the stop rule (default 1e-4; 1e-12 for corrective)")
	addParsedFlag(cmd, &c.Stop, "stop", "gap: the radius is within --tol of its lower bound; step: W moved by less",
		solver.ParseStopRule, "gap", "step")
	addCountFlag(cmd, &c.Cycles, "cycles", "run exactly this many cycles")
	c.MaxCycles = solver.DefaultMaxCycles
	addCountFlag(cmd, &c.MaxCycles, "max-cycles", "give up after this many cycles")
	addCoresFlag(cmd, &f.cores)
	f.trace.add(cmd)
	addJSONFlag(cmd, &f.json)
	addPlotFlag(cmd, &f.plot, "gif", "html")
	addProfileFlags(cmd)
}

func parseTolerance(text string) (float64, error) {
	tolerance, err := strconv.ParseFloat(text, 64)
	if err != nil || !(tolerance > 0 && tolerance <= math.MaxFloat64) {
		return 0, errors.New("it must be a number above 0")
	}
	return tolerance, nil
}

func (f *runFlags) parseStart(text string) (string, error) {
	f.config.Start, f.config.StartAtFirst = nil, text == "first"
	if text == "first" || text == "random" {
		return text, nil
	}
	for field := range strings.SplitSeq(text, ",") {
		x, err := strconv.ParseFloat(strings.TrimSpace(field), 64)
		if err != nil || !(math.Abs(x) <= math.MaxFloat64) {
			return "", errors.New("write random, first, or finite coordinates such as 0.5,-2")
		}
		f.config.Start = append(f.config.Start, x)
	}
	return text, nil
}

func (f *runFlags) isSequential() bool { return f.engine == "sequential" }

// check refuses flags that would have no effect, or contradict each other.
func (f *runFlags) check(cmd *cobra.Command, args []string) error {
	err := f.source.check(cmd, args)
	if f.isSequential() {
		err = cmp.Or(err, refuseFlags(cmd, "is for the network, and cannot go with --engine sequential", "wiring", "fan-in"))
	}
	if f.config.Rule == solver.Corrective {
		err = cmp.Or(err, refuseFlags(cmd, "is for the paper's rule; the corrective rule has none", "rate"))
	}
	if f.config.Cycles > 0 {
		err = cmp.Or(err, refuseFlags(cmd, "cannot go with --cycles, which has no stop rule; use --max-cycles for a limit", "tol", "stop"),
			refuseFlags(cmd, "cannot go with --cycles", "max-cycles"))
	}
	if len(args) > 0 && (f.config.StartAtFirst || f.config.Start != nil) {
		err = cmp.Or(err, refuseFlags(cmd, "has nothing to seed with a FILE and this --start", "seed"))
	}
	err = cmp.Or(err, asUsage(f.config.Validate()))
	if len(args) == 0 {
		err = cmp.Or(err, asUsage(f.checkSize(f.source.generator.N)))
	}
	return err
}

// checkSize refuses more points than the engine takes.
func (f *runFlags) checkSize(n int) error {
	if f.isSequential() {
		return nil
	}
	config := f.config
	if f.trace.neurons {
		config.Observer.OnRank = func(network.RankEvent) error { return nil } // it decides what auto is
	}
	_, err := config.WiringFor(n)
	return err
}
