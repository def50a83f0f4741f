package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/internal/experiment"
	"github.com/netsim/netsim/internal/flags"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/neuron"
	"github.com/netsim/netsim/solver"
)

// planFlag is one setting of a run. Run takes a value for each, and sweep a list.
type planFlag struct {
	name, kind, preset, usage string
	set                       func(*experiment.Plan, string) error
	choices                   []string // for the shell to complete
}

// setter returns what parses a flag's text into a field of a plan.
func setter[T any](field func(*experiment.Plan) *T, parse func(string) (T, error)) func(*experiment.Plan, string) error {
	return func(p *experiment.Plan, text string) (err error) {
		*field(p), err = parse(text)
		return err
	}
}

func planFlags() []planFlag {
	type plan = experiment.Plan
	return []planFlag{
		{"engine", "name", "network", "network, or sequential for the same steps in a plain loop",
			setEngine, []string{"network", "sequential"}},
		{"wiring", "name", "auto", "how middle neurons hear each other: auto, mesh, bus or tree",
			setter(func(p *plan) *network.Wiring { return &p.Wiring }, network.ParseWiring), []string{"auto", "mesh", "bus", "tree"}},
		{"fan-in", "int", "", fmt.Sprintf("neurons in each RANKNET of a tree (default %d)", network.DefaultFanIn),
			setter(func(p *plan) *int { return &p.FanIn }, flags.ParseCount), nil},
		{"barrier", "name", "relay", "how the clock wakes neurons: relay, central, broadcast or handoff",
			setter(func(p *plan) *clock.Barrier { return &p.Barrier }, network.ParseBarrier),
			[]string{"relay", "central", "broadcast", "handoff"}},
		{"competition", "name", "ranknet", "ranknet finds the winner in one step; maxnet by inhibition, in many",
			setter(func(p *plan) *neuron.Competition { return &p.Competition }, network.ParseCompetition),
			[]string{"ranknet", "maxnet"}},
		{"rule", "name", "paper", "paper steps toward each winner; corrective jumps to the centre of all so far",
			setter(func(p *plan) *learn.Rule { return &p.Rule }, solver.ParseRule), []string{"paper", "corrective"}},
		{"rate", "name", "", "learning rate of the paper's rule: harmonic, power:P, constant:A, geometric:Q or inverse:C:K (default harmonic; inverse:19:20 for several centres)",
			setter(func(p *plan) *learn.Rate { return &p.Rate }, learn.ParseRate), []string{"harmonic", "power:", "constant:", "geometric:", "inverse:"}},
		{"centers", "int", "", "this many top neurons divide the points among themselves",
			setter(func(p *plan) *int { return &p.Centers }, flags.ParseCount), nil},

		{"noise", "float", "", "multiply each reported distance by 1 + this times a standard normal",
			setter(func(p *plan) *float64 { return &p.Noise }, parseAmount), nil},
		{"bits", "int", "", "round each reported distance to this many significant bits",
			setter(func(p *plan) *int { return &p.Bits }, flags.ParseCount), nil},
		{"delay", "int", "", "bottom neurons hear the W of this many cycles ago",
			setter(func(p *plan) *int { return &p.Delay }, parseDelay), nil},
		{"loss", "float", "", "the probability that a neuron repeats its last report",
			setter(func(p *plan) *float64 { return &p.Loss }, parseAmount), nil},
		{"kill", "rows@cycle", "", "these neurons die then: rows, ranges, labels or support, as in 3,7-9@50; may be repeated",
			addKill, []string{"support@"}},
		{"drift", "float", "", "each cycle the points move this many radii along the first axis",
			setter(func(p *plan) *float64 { return &p.Drift }, parseAmount), nil},

		{"start", "name", "random", "the first W: random, first, or coordinates X,Y,…", setStart, []string{"random", "first"}},
		{"start-seed", "int", "", "seed of the random start alone (default: that of --seed)", setStartSeed, nil},
		{"stop", "name", "gap", "gap: the radius is within --tol of its lower bound; step: W moved by less",
			setter(func(p *plan) *solver.StopRule { return &p.Stop }, solver.ParseStopRule), []string{"gap", "step"}},
		{"tol", "float", "", "tolerance of the stop rule (default 1e-4; 1e-12 for corrective)",
			setter(func(p *plan) *float64 { return &p.Tolerance }, parseTolerance), nil},
		{"cycles", "int", "", "run exactly this many cycles", setter(func(p *plan) *int { return &p.Cycles }, flags.ParseCount), nil},
		{"max-cycles", "int", strconv.Itoa(solver.DefaultMaxCycles), "give up after this many cycles",
			setter(func(p *plan) *int { return &p.MaxCycles }, flags.ParseCount), nil},
	}
}

func addPlanFlags(cmd *cobra.Command, plan *experiment.Plan) {
	for _, flag := range planFlags() {
		parse := func(text string) (struct{}, error) { return struct{}{}, flag.set(plan, text) }
		cmd.Flags().Var(flags.Value(new(struct{}), parse, flag.kind, flag.preset), flag.name, flag.usage)
		flags.Complete(cmd, flag.name, flag.choices)
	}
}

// checkPlanFlags refuses flags that would have no effect on a plan.
func checkPlanFlags(cmd *cobra.Command, plan experiment.Plan, hasFile bool) (err error) {
	refuse := func(applies bool, reason string, names ...string) {
		if applies {
			err = cmp.Or(err, refuseFlags(cmd, reason, names...))
		}
	}
	givenStart := plan.StartAtFirst || plan.Start != nil
	refuse(plan.Sequential, "is for the network, and cannot go with --engine sequential", "wiring", "fan-in", "barrier")
	refuse(plan.Rule == solver.Corrective, "is for the paper's rule; the corrective rule has none", "rate")
	refuse(plan.Cycles > 0, "cannot go with --cycles, which has no stop rule; use --max-cycles for a limit", "tol", "stop")
	refuse(plan.Cycles > 0, "cannot go with --cycles", "max-cycles")
	refuse(givenStart, "is for a random start, and cannot go with this --start", "start-seed")
	refuse(hasFile && (givenStart || plan.TypedStartSeed != nil) && plan.Noise == 0 && plan.Loss == 0,
		"has nothing to seed with a FILE and this start", "seed")
	return err
}

func setEngine(p *experiment.Plan, text string) error {
	if p.Sequential = text == "sequential"; text != p.Engine() {
		return errors.New("choose from network, sequential")
	}
	return nil
}

func addKill(p *experiment.Plan, text string) error {
	p.Kill = append(p.Kill[:len(p.Kill):len(p.Kill)], text)
	return nil
}

func setStart(p *experiment.Plan, text string) error {
	p.Start, p.StartAtFirst = nil, text == "first"
	if text == "first" || text == "random" {
		return nil
	}
	for field := range strings.SplitSeq(text, ",") {
		x, err := strconv.ParseFloat(strings.TrimSpace(field), 64)
		if err != nil || !(math.Abs(x) <= math.MaxFloat64) {
			return errors.New("write random, first, or finite coordinates such as 0.5,-2")
		}
		p.Start = append(p.Start, x)
	}
	return nil
}

func setStartSeed(p *experiment.Plan, text string) error {
	seed, err := parseSeed(text)
	p.TypedStartSeed = &seed
	return err
}

// parseAmount reads the size of a defect, where 0 is none.
func parseAmount(text string) (float64, error) {
	amount, err := strconv.ParseFloat(text, 64)
	if err != nil || !(amount >= 0 && amount <= math.MaxFloat64) {
		return 0, errors.New("it must be a number, at least 0")
	}
	return amount, nil
}

func parseDelay(text string) (int, error) {
	delay, err := flags.ParseCount(text)
	if err != nil && text != "0" {
		return 0, errors.New("it must be a whole number, at least 0")
	}
	return delay, nil
}

func parseTolerance(text string) (float64, error) {
	tolerance, err := parseAmount(text)
	if err != nil || tolerance == 0 {
		return 0, errors.New("it must be a number above 0")
	}
	return tolerance, nil
}
