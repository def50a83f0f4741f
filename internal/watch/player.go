package watch

import (
	"slices"

	"github.com/netsim/netsim/internal/story"
	"github.com/netsim/netsim/network"
)

// The phases of a cycle, and the state after the last cycle.
const (
	distancePhase = iota
	rankPhase
	updatePhase
	done
)

const (
	phasedRate   = 1   // up to this many cycles a second, each phase is shown
	phaseSeconds = 0.8 // of a phase that is stepped to
)

// player is the latest frames, and the place among them that is on show. It keeps time
// as the page's player does.
type player struct {
	frames []frame
	room   int
	result *network.Result // once the run has ended
	orders chan<- int

	index, phase int
	progress     float64 // through the phase, from 0 to 1
	playing      bool
	speed        float64 // cycles a second; 0 starts slowly and gathers pace
	owed         float64 // cycles that are due

	waiting   bool // for the engine
	nextPhase int  // in which to show its frame
}

func (p *player) frame() *frame { return &p.frames[p.index] }

func (p *player) rate() float64 {
	switch {
	case p.speed > 0:
		return p.speed
	case len(p.frames) == 0 || p.frame().Cycle < 3:
		return 0.5
	case p.frame().Cycle < 5:
		return 1
	}
	return 0.4 * float64(p.frame().Cycle)
}

// changeSpeed takes the next speed above or below the pace of the moment.
func (p *player) changeSpeed(faster bool) {
	speeds := story.Speeds()[1:]
	k, exact := slices.BinarySearch(speeds, p.rate())
	if !faster {
		k--
	} else if exact {
		k++
	}
	p.speed = speeds[min(max(k, 0), len(speeds)-1)]
}

// racing reports whether cycles pass too quickly to show their phases.
func (p *player) racing() bool { return p.playing && p.phase != done && p.rate() > phasedRate }

// winnerKnown reports whether the middle layer is seen to have decided.
func (p *player) winnerKnown() bool {
	return p.phase == updatePhase || p.phase == rankPhase && p.progress > 0.7
}

// tick lets time pass, and reports whether the picture may have changed.
func (p *player) tick(seconds float64) bool {
	if len(p.frames) == 0 || p.phase == done {
		return false
	}
	before := p.progress
	switch {
	case p.racing():
		// Cycles that the engine had no time for are forgiven.
		p.owed, p.progress = min(p.owed+seconds*p.rate(), 1+p.rate()/10), 1
		for p.owed >= 1 && !p.waiting && p.phase != done {
			p.forward(int(p.owed), updatePhase)
			before = -1
		}
		return before < 1 && !p.waiting
	case p.playing && p.progress == 1 && !p.waiting:
		p.stepPhase()
	case p.playing:
		p.progress = min(1, p.progress+3*seconds*p.rate())
	default:
		p.progress = min(1, p.progress+seconds/phaseSeconds)
	}
	return p.progress != before
}

func (p *player) show(index, phase int) {
	p.owed = max(0, p.owed-float64(p.frames[index].Cycle-p.frame().Cycle))
	if p.index, p.phase, p.progress = index, phase, 0; p.racing() || phase == done {
		p.progress = 1
	}
}

// forward shows the next frame. If there is none yet, the engine runs up to so many cycles.
func (p *player) forward(cycles, phase int) {
	switch {
	case p.index < len(p.frames)-1:
		p.show(p.index+1, phase)
	case p.result != nil:
		p.show(p.index, done)
	default:
		p.waiting, p.nextPhase = true, phase
		p.orders <- cycles
	}
}

// receive shows a frame from the engine.
func (p *player) receive(f frame) {
	if len(p.frames) == p.room {
		p.frames, p.index = slices.Delete(p.frames, 0, 1), p.index-1
	}
	p.frames, p.waiting = append(p.frames, f), false
	p.show(len(p.frames)-1, p.nextPhase)
}

// finish notes the end of the run, and shows it if the player was waiting for more.
func (p *player) finish(result network.Result) {
	if p.result = &result; p.waiting {
		p.waiting = false
		p.show(p.index, done)
	}
}

func (p *player) stepPhase() {
	if p.phase < updatePhase {
		p.show(p.index, p.phase+1)
	} else {
		p.forward(1, distancePhase)
	}
}

func (p *player) stepCycle() {
	if p.phase < updatePhase {
		p.show(p.index, updatePhase)
	} else {
		p.forward(1, updatePhase)
	}
}

func (p *player) backPhase() {
	if p.phase > distancePhase {
		p.phase--
	} else {
		p.backCycle()
	}
	p.progress = 1
}

func (p *player) backCycle() {
	if p.index > 0 {
		p.index, p.phase, p.progress = p.index-1, updatePhase, 1
	}
}
