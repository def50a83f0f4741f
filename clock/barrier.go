package clock

import (
	"context"
	"iter"
)

// Tick is what wakes a member. The whole group shares it, and only reads it.
type Tick struct {
	Cycle  int       // from 1
	Step   int       // from 0, in a phase that takes several
	Values []float64 // what the group hears
}

// Place is where one member waits at a barrier.
type Place interface {
	// Wait says that the member has done its work for the last tick, if there was one, and
	// sleeps until the next. It returns nil when the barrier is closed.
	Wait() *Tick
}

// Ticks yields each tick of a place. The end of the loop's body is the member's arrival
// at the barrier. A member that leaves the loop early must begin another.
func Ticks(place Place) iter.Seq[*Tick] {
	return func(yield func(*Tick) bool) {
		// The default's Wait is inlined. With thousands asleep, each frame is a cache miss.
		relayed, isRelayed := place.(*link)
		for {
			var tick *Tick
			if isRelayed {
				tick = relayed.Wait()
			} else {
				tick = place.Wait()
			}
			if tick == nil || !yield(tick) {
				return
			}
		}
	}
}

// Member is the life of one goroutine: a loop over the [Ticks] of its place.
type Member interface{ Run(Place) }

// Group is members that are ticked together, such as a layer of neurons.
type Group struct {
	// Name is the members' "layer" label in a profile.
	Name    string
	Members []Member
	// Together says that members wait for each other within a step, so that all must
	// be awake at once. Otherwise they may take turns.
	Together bool
	// Go runs a member's life on a new goroutine. An execution trace names a goroutine
	// after the function that starts it, so each kind of member brings its own.
	Go func(life func())
}

// Barrier is a way to wake goroutines, and to wait until all have done their work.
// Nil means [Relay].
type Barrier interface {
	// Start gives each member a goroutine, asleep until its group is released. If it
	// fails, or ctx is cancelled, it leaves none behind.
	Start(ctx context.Context, groups []Group) (Gates, error)
}

// Gates holds the running groups of a [Barrier]. One goroutine uses it at a time.
type Gates interface {
	// Release ticks every member of a group, and returns when all have finished.
	Release(group int, tick Tick)
	// Close ends every member's ticks, and returns when their lives have ended.
	Close()
}
