package main

import (
	"fmt"
	"math"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/solver"
)

// geometry is a divergence on one side.
type geometry struct {
	name string
	dim  int
	solver.Options
}

// geometries lists each divergence, on both sides where they differ.
func geometries() (all []geometry) {
	for _, divergence := range geom.Divergences() {
		g := geometry{divergence.String(), 7, solver.Options{Divergence: divergence}}
		switch divergence.(type) {
		case geom.Euclidean, geom.SquaredEuclidean, geom.Mahalanobis:
			all = append(all, g)
			continue
		case geom.Gaussian:
			g.dim = 2
		}
		for _, g.Side = range []geom.Side{geom.First, geom.Second} {
			g.name = fmt.Sprint(divergence, "/", g.Side)
			all = append(all, g)
		}
	}
	return all
}

func solveTasks() (tasks []task) {
	for _, shape := range generate.Shapes() {
		tasks = append(tasks, onPoints("solve/shape/"+shape, usualSize, shape, 3, solver.Options{}, solve))
	}
	for _, g := range geometries() {
		tasks = append(tasks, onPoints("solve/"+g.name, usualSize, "gaussian", g.dim, g.Options, solve))
	}
	groups := inPlane("solve/group-by", solveGroups)
	groups.commandOnly = true
	return append(tasks,
		onPoints("solve/dim=211", usualSize/10, "gaussian", 211, solver.Options{}, solve),
		onPoints("solve/minavg", usualSize, "clusters", 3, solver.Options{Objective: solver.MinAvg}, solve),
		inPlane("solve/places", solvePlaces), inPlane("solve/balls", solveBalls), groups)
}

func solve(in *input) (trial, error) {
	pass, err := in.passes("a pass", 1)
	return trial{floor: pass, args: in.args("solve", "--objective", in.options.Objective.String()), call: func() error {
		return ignoreResult(solver.Exact(in.ctx, in.points, in.options))
	}}, err
}

func solvePlaces(in *input) (trial, error) {
	t, err := solve(in)
	in.options.Divergence, t.args = geom.GreatCircle{}, append(t.args, "--geo", "lonlat")
	return t, err
}

func solveBalls(in *input) (trial, error) {
	radii := make([]float64, in.n)
	for i := range radii {
		radii[i] = math.Abs(in.points.At((i + 1) % in.n)[0]) / 8
	}
	t, err := solve(in)
	if err == nil {
		err = in.write("balls.csv", in.lines("x,y,r\n", "", func(i int, x, y float64) string { return fmt.Sprintf("%v,%v,%v\n", x, y, radii[i]) }))
	}
	in.options.Radii, t.args = radii, in.args("solve", "--radius-column", "r")
	return t, err
}

// solveGroups has ten points in each group.
func solveGroups(in *input) (trial, error) {
	err := in.write("groups.csv", in.lines("x,y,group\n", "", func(i int, x, y float64) string {
		return fmt.Sprintf("%v,%v,g%d\n", x, y, i%(in.n/10))
	}))
	return trial{args: in.args("solve", "--group-by", "group"), floor: peerOf(in.path, csvPeer(',')), reads: true}, err
}

func analysisTasks() []task {
	outliers := func(name string, options analysis.OutlierOptions, flags ...string) task {
		return onPoints(name, usualSize, "gaussian", 3, solver.Options{Divergence: options.Divergence}, func(in *input) (trial, error) {
			peeling, err := analysis.Outliers(in.ctx, in.points, options)
			if err != nil {
				return trial{}, err
			}
			passes, err := in.passes("a pass a peel", len(peeling.Peels))
			return trial{floor: passes, args: in.args("outliers", flags...), call: func() error {
				return ignoreResult(analysis.Outliers(in.ctx, in.points, options))
			}}, err
		})
	}
	mahalanobis := outliers("outliers/mahalanobis", analysis.OutlierOptions{Divergence: geom.Mahalanobis{}})
	prepare := mahalanobis.prepare
	mahalanobis.prepare = func(in *input) (trial, error) {
		in.n = max(in.n, 31) // it needs ten rows for each column
		return prepare(in)
	}
	return []task{
		outliers("outliers/robust", analysis.OutlierOptions{}),
		outliers("outliers/paper", analysis.OutlierOptions{Method: analysis.MethodPaper}, "--method", "paper"),
		outliers("outliers/kl", analysis.OutlierOptions{Divergence: geom.KL{}}),
		mahalanobis,
		onPoints("estimate/sample", usualSize, "ball", 3, solver.Options{}, estimate),
		{name: "estimate/table/size=trials", usual: 37, prepare: estimateTable},
	}
}

// simulation is the plain way to simulate: draw each sample whole, and solve it.
func simulation(in *input, trials int, sizes ...int) floor {
	return floor{"drawing and solving each sample", func() error {
		for _, n := range sizes {
			points, err := generate.Spec{N: n, Dim: 3, Shape: "ball", Seed: in.seed}.Points()
			if err == nil {
				_, err = solver.Exact(in.ctx, points, solver.Options{})
			}
			if err != nil {
				return err
			}
		}
		return nil
	}, trials}
}

func estimate(in *input) (trial, error) {
	const trials = 399
	return trial{floor: simulation(in, trials, in.n), args: in.args("estimate", "--trials", fmt.Sprint(trials)), call: func() error {
		return ignoreResult(analysis.EstimateBall(in.ctx, in.points, analysis.EstimateOptions{Trials: trials}))
	}}, nil
}

func estimateTable(in *input) (trial, error) {
	table, err := analysis.ErrorTable(in.ctx, analysis.TableOptions{Trials: 1})
	var sizes []int
	for _, row := range table {
		sizes = append(sizes, row.N)
	}
	return trial{floor: simulation(in, in.n, sizes...), args: []string{"estimate", "--trials", fmt.Sprint(in.n)}, call: func() error {
		return ignoreResult(analysis.ErrorTable(in.ctx, analysis.TableOptions{Trials: in.n}))
	}}, err
}
