package main

import (
	"encoding/json"
	"io"

	gonumplot "gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/demo"
	"github.com/netsim/netsim/internal/plot"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/solver"
)

// Through Go a plot is only drawn. The command also finds what it is a plot of.
func plotTasks() (tasks []task) {
	for _, format := range []plot.Format{plot.SVG, plot.PNG, plot.PDF} {
		tasks = append(tasks, inPlane("plot/solve/"+string(format), plotSolve(format)))
	}
	for _, format := range []plot.Format{plot.SVG, plot.GIF, "html"} {
		tasks = append(tasks, inPlane("plot/run/"+string(format), plotRun(format)))
	}
	return append(tasks,
		onPoints("plot/solve/dim=7", usualSize, "gaussian", 7, solver.Options{}, plotSolve(plot.SVG)),
		onPoints("plot/solve/kl", usualSize, "ball", 2, solver.Options{Divergence: geom.KL{}}, plotSolve(plot.SVG)),
		onPoints("plot/solve/gaussian", usualSize, "ball", 2, solver.Options{Divergence: geom.Gaussian{}}, plotSolve(plot.SVG)),
		onPoints("plot/outliers/svg", usualSize, "gaussian", 2, solver.Options{}, plotOutliers),
		task{name: "plot/chart/svg", usual: usualSize / 100, goOnly: true, prepare: plotChart})
}

func (in *input) subject() scene.Subject {
	subject := scene.Subject{Name: "points", Points: in.points, Options: in.options}
	if subject.Options.Divergence == nil {
		subject.Options.Divergence = geom.Euclidean{}
	}
	return subject
}

func (in *input) plotFlag(format plot.Format) string {
	return "--plot=" + in.file("plot."+string(format))
}

// scatter is the peer of a plot: the bare points, by the library that netsim draws with.
func (in *input) scatter(format plot.Format) floor {
	xys := make(plotter.XYs, in.n)
	for i := range xys {
		xys[i].X, xys[i].Y = in.points.At(i)[0], in.points.At(i)[1]
	}
	return floor{name: "gonum's scatter plot", work: func() error {
		points, err := plotter.NewScatter(xys)
		if err != nil {
			return err
		}
		p := gonumplot.New()
		p.Add(points)
		picture, err := p.WriterTo(6*vg.Inch, 6*vg.Inch, string(format))
		if err != nil {
			return err
		}
		return ignoreResult(picture.WriteTo(io.Discard))
	}}
}

func plotSolve(format plot.Format) func(*input) (trial, error) {
	return func(in *input) (trial, error) {
		ball, err := solver.Exact(in.ctx, in.points, in.options)
		return trial{floor: in.scatter(format), args: in.args("solve", in.plotFlag(format)), call: func() error {
			return plot.Solve(in.ctx, io.Discard, format, in.subject(), ball)
		}}, err
	}
}

func plotRun(format plot.Format) func(*input) (trial, error) {
	return func(in *input) (t trial, err error) {
		var recorder scene.Recorder
		run := scene.Run{Subject: in.subject()}
		if run.Exact, err = solver.Exact(in.ctx, in.points, in.options); err != nil {
			return t, err
		}
		run.Result.Result, err = solver.Sequential(in.ctx, in.points, solver.Settings{Observer: solver.Observer{OnUpdate: recorder.OnUpdate}})
		run.Cycles = recorder.Cycles()
		t = trial{floor: in.scatter(format), args: in.args("run", "--engine", "sequential", in.plotFlag(format)), call: func() error {
			return plot.Run(in.ctx, io.Discard, format, run)
		}}
		switch format {
		case plot.GIF:
			t.floor = in.scatter(plot.PNG) // one still
		case "html":
			t.call = func() error { return demo.WriteReplay(in.ctx, io.Discard, run) }
			t.floor = floor{name: "the points as JSON", work: func() error { return ignoreResult(json.Marshal(in.points.Coords())) }}
		}
		return t, err
	}
}

func plotOutliers(in *input) (trial, error) {
	peeling, err := analysis.Outliers(in.ctx, in.points, analysis.OutlierOptions{Scale: analysis.ScaleNone})
	if err != nil {
		return trial{}, err
	}
	picture := plot.Peeling{Subject: in.subject(), Radii: peeling.Radii(), Peeled: peeling.PeelOf()}
	for _, peel := range peeling.Peels {
		picture.Balls = append(picture.Balls, peel.Ball)
	}
	return trial{floor: in.scatter(plot.SVG), args: in.args("outliers", "--scale", "none", in.plotFlag(plot.SVG)), call: func() error {
		return plot.Outliers(in.ctx, io.Discard, plot.SVG, picture)
	}}, nil
}

// plotChart draws the kind of chart that netsim bench does.
func plotChart(in *input) (trial, error) {
	if err := in.generate("ball", 2, solver.Options{}); err != nil {
		return trial{}, err
	}
	var series plot.Series
	for i := range in.n {
		series.X, series.Y = append(series.X, float64(i+1)), append(series.Y, 2+in.points.At(i)[0])
	}
	return trial{floor: in.scatter(plot.SVG), call: func() error {
		return plot.Charts(io.Discard, plot.SVG, plot.Chart{LogX: true, LogY: true, Series: []plot.Series{series}})
	}}, nil
}
