// Timeall times each command, rule, wiring, divergence, file format and plot, through
// Go and through the command line, on a small input, a usual one and one ten times
// larger. It ranks them by their distance from a floor or a peer, and by their growth.
// From the root of the checkout:
//
//	go run ./tools/timeall
//	go run ./tools/timeall -run '^read/.*/go$'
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
	pattern := flag.String("run", "", "time only what matches this `regexp`; each name ends in /go or /cli")
	list := flag.Bool("list", false, "print the names, and time nothing")
	var r runner
	flag.Uint64Var(&r.seed, "seed", 7309, "of the points")
	flag.DurationVar(&r.limit, "limit", 20*time.Second, "give up on one size of a task after this long")
	flag.BoolVar(&r.small, "small", false, "time only the small size")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, r, *pattern, *list)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "timeall:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, r runner, pattern string, list bool) error {
	if flag.NArg() > 0 {
		return errors.New("there are no arguments; choose with -run")
	}
	filter, err := regexp.Compile(pattern)
	if err != nil {
		return err
	}
	rows := slices.DeleteFunc(allRows(), func(row row) bool { return !filter.MatchString(row.name()) })
	if len(rows) == 0 {
		return fmt.Errorf("nothing matches %q; see -list", pattern)
	}
	if list {
		for _, row := range rows {
			fmt.Println(row.name())
		}
		return nil
	}
	if r.dir, err = os.MkdirTemp("", "netsim-timeall"); err != nil {
		return err
	}
	defer os.RemoveAll(r.dir)
	if slices.ContainsFunc(rows, func(row row) bool { return row.viaCommand }) {
		if err := r.build(ctx); err != nil {
			return err
		}
	}

	var timed []row
	var failures []error
	for i, row := range rows {
		fmt.Fprintf(os.Stderr, "%d/%d %s\n", i+1, len(rows), row.name())
		if err := r.time(ctx, &row); ctx.Err() != nil {
			break
		} else if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", row.name(), err))
		} else {
			timed = append(timed, row)
		}
	}
	report(os.Stdout, timed, r.seed)
	return errors.Join(append(failures, ctx.Err())...)
}
