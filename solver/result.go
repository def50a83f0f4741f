package solver

import (
	"context"
	"errors"
	"time"

	"github.com/netsim/netsim/geom"
)

// ErrNotConverged comes with the best ball of a run that reached its cycle limit.
var ErrNotConverged = errors.New("the tolerance was not reached within the cycle limit")

// Result is the best ball that a run found. It has no support: only an exact ball does.
type Result struct {
	geom.Ball
	Cycles  int
	Stop    Stop
	Elapsed time.Duration // in the cycles, and their observers
}

// Stop says why a run ended.
type Stop string

// The reasons, by the names that results use.
const (
	Running     Stop = ""
	GapClosed   Stop = "gap"         // the bounds agree to the tolerance
	StepSmall   Stop = "step"        // W moved by less than the tolerance
	SupportWon  Stop = "support"     // the corrective rule has nothing left to learn
	RanCycles   Stop = "cycles"      // the number of cycles asked for
	HitLimit    Stop = "max-cycles"  // with ErrNotConverged
	Interrupted Stop = "interrupted" // with the context's error
)

// Result returns the best ball so far, measured again from its rounded centre.
func (l *Learner) Result() (result Result, err error) {
	defer geom.Recover(&err)
	// A cancelled run needs this one pass too.
	ball, err := l.space.Ball(context.Background(), l.best, l.lowerBound, nil)
	if err != nil {
		return Result{}, err
	}
	return Result{Ball: ball, Cycles: l.cycles, Stop: l.Stopped()}, nil
}

// Train calls cycle, which must end in one Learn, until the run stops. At the cycle
// limit it returns the best ball with ErrNotConverged, and when cycle returns the
// error of a cancelled ctx, the best ball with that. Any other error has no ball.
func (l *Learner) Train(ctx context.Context, cycle func(context.Context) error) (Result, error) {
	began := time.Now()
	var cause error
	for cause == nil && l.Stopped() == Running {
		cause = cycle(ctx)
	}
	elapsed := time.Since(began)
	if cause != nil && !errors.Is(cause, ctx.Err()) {
		return Result{}, cause
	}
	result, err := l.Result()
	if err != nil {
		return Result{}, err
	}
	result.Elapsed = elapsed
	switch {
	case cause != nil:
		result.Stop = Interrupted
	case result.Stop == HitLimit:
		cause = ErrNotConverged
	}
	return result, cause
}
