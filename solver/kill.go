package solver

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Kill says that some bottom neurons die as a cycle begins. From then on they cannot
// win, and their points do not count. A run does not stop before its last kill.
type Kill struct {
	Cycle  int
	Points []int // from 0
	// Support adds the points that limit the exact ball of those still living, or the
	// largest of the best several.
	Support bool
}

// ErrAllDead reports a run in which no neuron is left.
var ErrAllDead = errors.New("every neuron is dead, so there is no point left to enclose")

func (k Kill) validate(lastCycle int) error {
	switch {
	case k.Cycle < 1 || k.Cycle > lastCycle:
		return fmt.Errorf("a kill is at cycle %d, and the run has only cycles 1 to %d", k.Cycle, lastCycle)
	case len(k.Points) == 0 && !k.Support:
		return fmt.Errorf("the kill at cycle %d names no point", k.Cycle)
	}
	return nil
}

// ParseKill reads ROWS@CYCLE, where ROWS is a list of "support", labels, rows from 1 and
// ranges, as in "3,7-9@50". It looks among n points, whose row is i+1 if row is nil, and
// which have no labels if label is nil.
func ParseKill(text string, n int, row func(i int) int, label func(i int) string) (kill Kill, err error) {
	at := strings.LastIndex(text, "@")
	cycle, err := strconv.ParseFloat(text[at+1:], 64) // as in 1e4
	if kill.Cycle = int(cycle); at < 1 || err != nil || kill.Cycle < 1 || float64(kill.Cycle) != cycle {
		return Kill{}, fmt.Errorf("cannot read the kill %q; write ROWS@CYCLE, such as 3,7-9@50 or support@50", text)
	}
	if row == nil {
		row = func(i int) int { return i + 1 }
	}
	for name := range strings.SplitSeq(text[:at], ",") {
		if name = strings.TrimSpace(name); name == "support" {
			kill.Support = true
			continue
		}
		first, last, isRange := parseRange(name)
		if isRange && last > row(n-1) {
			return Kill{}, fmt.Errorf("cannot kill row %d: the last is %d", last, row(n-1))
		}
		before := len(kill.Points)
		for i := range n {
			if isRange && first <= row(i) && row(i) <= last || !isRange && label != nil && name != "" && label(i) == name {
				kill.Points = append(kill.Points, i)
			}
		}
		if len(kill.Points) == before {
			return Kill{}, fmt.Errorf("cannot kill %q: no point has that row or label", name)
		}
	}
	slices.Sort(kill.Points)
	kill.Points = slices.Compact(kill.Points)
	return kill, nil
}

// parseRange reads "7" or "7-9".
func parseRange(text string) (first, last int, ok bool) {
	from, to, hasTwo := strings.Cut(text, "-")
	if !hasTwo {
		to = from
	}
	first, errFirst := strconv.Atoi(from)
	last, errLast := strconv.Atoi(to)
	return first, last, errFirst == nil && errLast == nil && first >= 1
}
