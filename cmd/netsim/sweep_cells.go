package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/internal/experiment"
	"github.com/netsim/netsim/internal/report"
	"github.com/netsim/netsim/internal/source"
	"github.com/netsim/netsim/internal/text"
)

// cellPlan is a cell's values, and run's flags as they set them.
type cellPlan struct {
	values []string
	source sourceFlags
	plan   experiment.Plan
}

// plans checks every cell, before any file is read or run begun.
func (f *sweepFlags) plans(args []string) (plans []cellPlan, err error) {
	cells, err := f.grid.Cells()
	switch {
	case err != nil:
		return nil, asUsage(err)
	case len(cells) > analysis.MaxSweepRuns/len(f.seeds):
		return nil, usagef("%s of %s pass the limit of %s", text.Count(len(cells), "cell"), text.Count(len(f.seeds), "seed"), text.Count(analysis.MaxSweepRuns, "run"))
	case f.plot != "" && len(cells) > report.MaxCurves:
		return nil, usagef("--plot overlays up to %d cells, and the lists make %d", report.MaxCurves, len(cells))
	}
	// Only a network has these, so to give one is to ask for it.
	f.one.plan.Sequential = max(f.grid.Index("wiring"), f.grid.Index("fan-in"), f.grid.Index("barrier")) < 0
	defaults := f.one
	for _, values := range cells {
		f.one = defaults
		for _, axis := range f.grid {
			f.replay.Flag(axis.Flag).Changed = false
		}
		for at, axis := range f.grid {
			if values[at] != "" && values[at] != experiment.None {
				err = cmp.Or(err, asUsage(f.replay.Flags().Set(axis.Flag, values[at])))
			}
		}
		if err != nil {
			return nil, err
		}
		if err = f.one.check(f.replay, args); len(args) == 0 {
			f.one.source.generator.Divergence = f.one.source.geometry.divergence
			err = cmp.Or(err, asUsage(f.one.source.generator.Validate()))
		}
		if err != nil {
			return nil, f.inCell(values, err)
		}
		plans = append(plans, cellPlan{values, f.one.source, f.one.plan})
	}
	return plans, nil
}

func (f *sweepFlags) inCell(values []string, err error) error {
	if varied, _ := f.grid.Split(); len(varied) > 0 {
		return fmt.Errorf("%s: %w", f.grid.Describe(values, varied), err)
	}
	return err
}

// bind loads each kind of points once, and binds every plan to its own.
func (f *sweepFlags) bind(cmd *cobra.Command, args []string, plans []cellPlan) (r report.Sweep, cells []analysis.Cell, err error) {
	var file *source.Dataset
	if len(args) > 0 {
		if file, err = f.one.source.file.read(cmd, args[0]); err != nil {
			return r, nil, err
		}
	}
	r = report.Sweep{Grid: f.grid, Seeds: f.seeds}
	varied, _ := f.grid.Split()
	if file != nil {
		r.File = file
	}
	loaded := map[string]*source.Dataset{}
	for _, p := range plans {
		spec := &p.source.generator.Spec
		kind := fmt.Sprintln(spec.N, spec.Dim, spec.Shape, p.source.geometry.divergence, p.source.geometry.side)
		data := loaded[kind]
		switch {
		case data != nil:
		case file == nil:
			data, err = p.source.load(cmd, nil)
		default:
			own := *file
			data = &own
			err = p.source.geometry.apply(cmd, data)
		}
		if loaded[kind] = data; err == nil {
			p.plan, err = p.plan.Bind(data.Subject)
			err = cmp.Or(asUsage(err), data.Explain(p.plan.Check(data.Points.Len())))
		}
		if err != nil {
			return r, nil, f.inCell(p.values, err)
		}
		if file != nil {
			spec = nil
		}
		r.Cells = append(r.Cells, report.SweepCellOf(p.values, data, p.plan, spec))
		cells = append(cells, p.plan.Cell(f.grid.Describe(p.values, varied), data.Points, spec))
	}
	return r, cells, nil
}
