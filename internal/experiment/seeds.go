package experiment

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/netsim/netsim/internal/text"
)

// ParseSeeds reads a list of seeds and ranges of them, such as 1-20,42, with no more than most.
func ParseSeeds(list string, most int) (seeds []uint64, err error) {
	for field := range strings.SplitSeq(list, ",") {
		from, to, isRange := strings.Cut(strings.TrimSpace(field), "-")
		if !isRange {
			to = from
		}
		// Below 2^52, JSON readers keep every digit, and none is the LibrarySeed of 0.
		first, badFirst := strconv.ParseUint(from, 10, 52)
		last, badLast := strconv.ParseUint(to, 10, 52)
		if badFirst != nil || badLast != nil || last < first {
			return nil, errors.New("write whole numbers below 2^52 and rising ranges, such as 1-20 or 3,7,11")
		}
		if last-first >= uint64(most-len(seeds)) {
			return nil, fmt.Errorf("a sweep takes up to %s", text.Count(most, "run"))
		}
		for seed := first; seed <= last; seed++ {
			seeds = append(seeds, seed)
		}
	}
	if len(slices.Compact(slices.Sorted(slices.Values(seeds)))) < len(seeds) {
		return nil, errors.New("a seed is there twice, and would count twice")
	}
	return seeds, nil
}
