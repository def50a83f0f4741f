package analysis

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/netsim/netsim/internal/parallel"
	"github.com/netsim/netsim/solver"
)

// The ball of the paper's Table 1, and the default of [TableOptions].
const (
	TableDim           = 3
	TableRadius        = 100
	DefaultTableTrials = 1000
)

// TableOptions describes a run of the experiment behind Table 1. Zero values are the defaults.
type TableOptions struct {
	Engine Engine
	Trials int    // samples for each row
	Seed   uint64 // 0 means 1
	// OnProgress, if not nil, hears of each sample, from one goroutine at a time.
	OnProgress func(done, total int)
}

// Validate reports options that are out of range.
func (o TableOptions) Validate() error {
	if o.Trials < 0 || o.Trials > MaxTrials {
		return fmt.Errorf("the number of trials is %d; it must be from 1 to %d", o.Trials, MaxTrials)
	}
	return nil
}

// TableRow is the errors of the maximum-likelihood estimate from N points.
type TableRow struct {
	N              int
	Radius, Center TableCell
}

// TableCell is one error: the mean and standard deviation over the trials, and the
// figure that Datta and Parui print. One trial has a deviation of 0.
type TableCell struct{ Mean, SD, Paper float64 }

func paperTable() []TableRow {
	row := func(n int, radius, center float64) TableRow {
		return TableRow{n, TableCell{Paper: radius}, TableCell{Paper: center}}
	}
	return []TableRow{
		row(5, 25.1572, 28.3163), row(10, 12.1049, 21.5907), row(20, 4.6939, 7.3968),
		row(50, 1.3422, 2.8645), row(100, 0.9841, 2.0011), row(500, 0.1011, 0.3753),
	}
}

// ErrorTable repeats the paper's Table 1: how far the smallest ball of a uniform sample
// is from the true one. Each trial draws a new sample; the paper varied only the start,
// which cannot change the ball. It returns soon after ctx is cancelled, with its error.
func ErrorTable(ctx context.Context, options TableOptions) ([]TableRow, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	trials := cmp.Or(options.Trials, DefaultTableTrials)
	radii, centers := make([]float64, trials), make([]float64, trials)
	table := paperTable()
	count := counter(len(table)*trials, options.OnProgress)
	for k := range table {
		row := &table[k]
		err := parallel.Each(ctx, trials, func(t int) error {
			defer count()
			points, err := newSample(stream(options.Seed, forTable, k*MaxTrials+t), row.N, TableDim).first(row.N)
			if err != nil {
				return err
			}
			ball, err := options.Engine.smallest(ctx, points, solver.Options{})
			radii[t], centers[t] = TableRadius*math.Abs(ball.Radius-1), TableRadius*floats.Norm(ball.Center, 2)
			return err
		})
		if err != nil {
			return nil, err
		}
		row.Radius.measure(radii)
		row.Center.measure(centers)
	}
	return table, nil
}

func (c *TableCell) measure(errors []float64) {
	if c.Mean = stat.Mean(errors, nil); len(errors) > 1 {
		c.SD = stat.StdDev(errors, nil)
	}
}
