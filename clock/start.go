package clock

import (
	"context"
	"runtime/pprof"
	"sync"
)

// startAll calls start for each member, under its group's profile label, which a new
// goroutine inherits. A million take seconds, so it watches ctx.
func startAll(ctx context.Context, groups []Group, start func(group, place int, member Member)) error {
	defer pprof.SetGoroutineLabels(ctx)
	for g, group := range groups {
		pprof.SetGoroutineLabels(pprof.WithLabels(ctx, pprof.Labels("layer", group.Name)))
		for place, member := range group.Members {
			if err := ctx.Err(); err != nil {
				return err
			}
			start(g, place, member)
		}
	}
	return nil
}

// opened returns gates that have started, and closes those that have not.
func opened(gates Gates, err error) (Gates, error) {
	if err != nil {
		gates.Close()
		return nil, err
	}
	return gates, nil
}

// lives counts the members whose goroutines have not ended.
type lives struct{ sync.WaitGroup }

func (l *lives) start(group Group, member Member, place Place) {
	l.Add(1)
	life := func() {
		defer l.Done()
		member.Run(place)
	}
	if group.Go == nil {
		go life()
	} else {
		group.Go(life)
	}
}
