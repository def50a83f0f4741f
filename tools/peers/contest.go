package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"time"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/bench/measure"
	"github.com/netsim/netsim/internal/metric"
	"github.com/netsim/netsim/solver"
)

const (
	turns    = 3                     // for each seed
	turnTime = 20 * time.Millisecond // the least that is timed in a turn
	slowTurn = 0.25                  // seconds; whoever takes longer to solve gets one turn a seed
)

// entrant is one thing that is timed.
type entrant struct {
	name    string
	seconds []float64 // for each seed
	tooSlow bool      // on some seed, and so not tried again

	job   measure.Job // for the seed under way
	turns []float64
}

func (e *entrant) median() float64 { return measure.Median(e.seconds) }

// contest is the entrants for one row.
type contest struct {
	row
	driver driver
	limit  time.Duration

	miniball    *entrant
	cgal        []*entrant // each class that takes this dimension
	exact, pass [2]entrant // on all cores, and on one
	difference  float64    // the greatest between a peer's radius and netsim's, relative
}

func newContest(r row, d driver, limit time.Duration) *contest {
	c := &contest{row: r, driver: d, limit: limit, miniball: &entrant{name: "Miniball"}}
	c.cgal = []*entrant{{name: "Min_sphere_of_spheres_d"}}
	if r.dim == 2 {
		c.cgal = append(c.cgal, &entrant{name: "Min_circle_2"})
	}
	return c
}

func (c *contest) peers() []*entrant { return append([]*entrant{c.miniball}, c.cgal...) }

// race times every entrant on the points of one seed.
func (c *contest) race(ctx context.Context, seed uint64) error {
	coords, err := c.coords(seed)
	if err != nil {
		return err
	}
	radius, err := c.enterNetsim(ctx, coords)
	if err != nil {
		return err
	}
	field := []*entrant{&c.exact[0], &c.exact[1], &c.pass[0], &c.pass[1]}
	processes := map[*entrant]*process{}
	for _, peer := range c.peers() {
		if peer.tooSlow {
			continue
		}
		p, err := c.driver.start(ctx, peer.name, c.dim, coords, c.limit)
		if err != nil {
			return err
		}
		defer p.stop()
		peer.job, processes[peer], field = p.solve, p, append(field, peer)
	}
	runtime.GC() // so that the last seed's points are not collected on anyone's time
	if err := takeTurns(field); err != nil {
		return err
	}
	for peer, p := range processes {
		if !peer.tooSlow {
			c.difference = max(c.difference, math.Abs(p.radius/radius-1)) // max keeps a NaN
		}
	}
	return nil
}

// enterNetsim gives netsim's entrants their jobs, and returns its radius.
func (c *contest) enterNetsim(ctx context.Context, coords []float64) (float64, error) {
	var points geom.Points
	var ball geom.Ball
	var reused solver.Solver
	solve := func() (err error) {
		if points, err = geom.NewPoints(c.dim, coords); err == nil {
			ball, err = reused.Exact(ctx, points, solver.Options{})
		}
		return err
	}
	if err := solve(); err != nil {
		return 0, err
	}
	space, err := geom.NewSpace(ctx, points, nil, geom.First)
	if err != nil {
		return 0, err
	}
	center, err := space.Import(ball.Center)
	if err != nil {
		return 0, err
	}
	scanner, err := (*metric.Space)(space).Scanner(ctx)
	if err != nil {
		return 0, err
	}
	pass := func() error {
		_, err := scanner.Farthest(ctx, center, 1, -1)
		return err
	}
	for i, cores := range []int{runtime.GOMAXPROCS(0), 1} {
		c.exact[i].job, c.pass[i].job = onCores(cores, solve), onCores(cores, pass)
	}
	return ball.Radius, nil
}

func onCores(cores int, work func() error) measure.Job {
	return func(repeats int) (time.Duration, error) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		return measure.Repeat(work)(repeats)
	}
}

// takeTurns interleaves the entrants, so that a drift in the machine's speed falls on all.
func takeTurns(field []*entrant) error {
	for turn := range turns {
		for _, e := range field {
			if e.tooSlow || turn > 0 && e.turns[0] > slowTurn {
				continue
			}
			seconds, err := measure.Lap(e.job, turnTime)
			if e.tooSlow = errors.Is(err, errTooSlow); err != nil && !e.tooSlow {
				return fmt.Errorf("%s failed: %w", cmp.Or(e.name, "netsim"), err)
			}
			e.turns = append(e.turns, seconds)
		}
	}
	for _, e := range field {
		e.seconds, e.turns, e.job = append(e.seconds, measure.Median(e.turns)), nil, nil
	}
	return nil
}
