// Timeall times netsim's features through the command line, at a usual size and at ten
// times that, and lists first those whose time grew the most. From the root of the checkout:
//
//	go run ./tools/timeall
//	go run ./tools/timeall -run '^read/'
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"time"

	"github.com/netsim/netsim/internal/bench/measure"
	"github.com/netsim/netsim/internal/report"
	"github.com/netsim/netsim/internal/text"
)

func main() {
	pattern := flag.String("run", "", "time only the tasks that match this `regexp`")
	var r runner
	flag.Uint64Var(&r.seed, "seed", 7309, "of the points")
	flag.DurationVar(&r.limit, "limit", 30*time.Second, "give up on one size of a task after this long")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := r.timeAll(ctx, *pattern)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "timeall:", err)
		os.Exit(1)
	}
}

// timing is a task's seconds at its two sizes, and those of a plain solve of the large input.
type timing struct {
	task
	usual, large, solve float64
}

func (r runner) timeAll(ctx context.Context, pattern string) (err error) {
	filter, err := regexp.Compile(pattern)
	if err != nil {
		return err
	}
	chosen := slices.DeleteFunc(tasks(), func(t task) bool { return !filter.MatchString(t.name) })
	if len(chosen) == 0 || flag.NArg() > 0 {
		return errors.New("choose tasks with -run, by their names in tasks.go")
	}
	if r.dir, err = os.MkdirTemp("", "netsim-timeall"); err != nil {
		return err
	}
	defer os.RemoveAll(r.dir)
	if err := r.build(ctx); err != nil {
		return err
	}
	var timings []timing
	var failures error
	for i, t := range chosen {
		fmt.Fprintf(os.Stderr, "%d/%d %s\n", i+1, len(chosen), t.name)
		if timed, err := r.time(ctx, t); ctx.Err() != nil {
			break
		} else if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", t.name, err))
		} else {
			timings = append(timings, timed)
		}
	}
	return errors.Join(printTimings(os.Stdout, timings), failures, ctx.Err())
}

func printTimings(w io.Writer, timings []timing) error {
	slices.SortStableFunc(timings, func(a, b timing) int { return cmp.Compare(b.large/b.usual, a.large/a.usual) })
	rows := [][]string{{"task", "size", "time", "ten times", "growth", "× solve"}}
	for _, t := range timings {
		rows = append(rows, []string{
			t.name, text.Count(t.size, ""), measure.Duration(t.usual), measure.Duration(t.large),
			measure.Figure(t.large / t.usual), measure.Figure(t.large / t.solve),
		})
	}
	var s report.Summary
	s.Add("machine", "%v", measure.ThisMachine())
	s.Add("× solve", "the time at ten times the size, over that of a plain solve of as many points from a .npy file")
	s.Blank()
	s.Table(rows)
	return s.Print(w)
}
