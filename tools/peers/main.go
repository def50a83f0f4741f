// Peers times a solver.Solver beside Gärtner's Miniball and CGAL, on the same points in
// one run, checks that their radii agree, and prints a Markdown table.
//
// It needs g++, and Debian's libpolymake-dev-common and libcgal-dev. From the root of
// the checkout:
//
//	go run -C tools/peers .
//	go run -C tools/peers . -rows 'disk|circle' -seeds 3
//
// A peer is timed inside its own process, from points in memory to the radius. netsim
// is timed from a []float64 to the ball, so its time includes checking the numbers.
// All take turns, and each turn is warmed up and repeated by the same code. A time is
// the median over the seeds of the median over the turns.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"time"
)

func main() {
	pattern := flag.String("rows", "", "time only the rows whose names match this `regexp`")
	seeds := flag.Int("seeds", 5, "how many sets of points to time for each row")
	limit := flag.Duration("limit", 5*time.Second, "how long a peer may take over one solution")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, *pattern, *seeds, *limit)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "peers:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, pattern string, seeds int, limit time.Duration) error {
	if flag.NArg() > 0 || seeds < 1 || limit <= 0 {
		return errors.New("-seeds and -limit must be above 0, and there are no arguments")
	}
	filter, err := regexp.Compile(pattern)
	if err != nil {
		return err
	}
	chosen := slices.DeleteFunc(rows(), func(r row) bool { return !filter.MatchString(r.name) })
	if len(chosen) == 0 {
		return fmt.Errorf("no row matches %q; the rows are %q", pattern, rows())
	}
	driver, err := buildDriver(ctx, rows())
	if err != nil {
		return err
	}
	table := table{out: os.Stdout, limit: limit}
	table.begin(driver, seeds)
	for _, r := range chosen {
		contest := newContest(r, driver, limit)
		for seed := range seeds {
			if err := contest.race(ctx, uint64(seed+1)); err != nil {
				return fmt.Errorf("%s: %w", r.name, errors.Join(ctx.Err(), err))
			}
		}
		table.add(contest)
	}
	return table.end()
}
