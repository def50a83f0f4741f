// Package measure holds what netsim's benchmarks share: a stopwatch, medians, short
// figures, and a description of the machine.
package measure

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/cpuid/v2"

	"github.com/netsim/netsim/internal/kernel"
	"github.com/netsim/netsim/internal/stats"
	"github.com/netsim/netsim/internal/text"
)

// Machine is what a timing depends on.
type Machine struct {
	CPU    string `json:"cpu"`
	CPUs   int    `json:"cpus"`
	OS     string `json:"os"`
	Arch   string `json:"arch"`
	Go     string `json:"go"`
	Kernel string `json:"kernel"` // the vector instructions in use
	Commit string `json:"commit"` // of the program
}

// ThisMachine describes the machine that the program runs on.
func ThisMachine() Machine {
	return Machine{
		CPU: cmp.Or(cpuid.CPU.BrandName, "unknown CPU"), CPUs: runtime.NumCPU(),
		OS: runtime.GOOS, Arch: runtime.GOARCH, Go: runtime.Version(), Kernel: kernel.Name(), Commit: commit(),
	}
}

func (m Machine) String() string {
	return fmt.Sprintf("%s × %d, %s/%s, %s, %s kernel, commit %s", m.CPU, m.CPUs, m.OS, m.Arch, m.Go, m.Kernel, m.Commit)
}

// commit names the source that the program was built from. A module that was fetched has
// a version in place of a commit, and go run records neither.
func commit() string {
	info, _ := debug.ReadBuildInfo()
	info = cmp.Or(info, new(debug.BuildInfo))
	name := cmp.Or(strings.TrimPrefix(info.Main.Version, "(devel)"), "unknown")
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			name = fmt.Sprintf("%.12s", setting.Value)
		} else if setting.Key == "vcs.modified" && setting.Value == "true" {
			name += "+changes"
		}
	}
	return name
}

// Job does a piece of work several times over, and says how long that took in all.
type Job func(repeats int) (time.Duration, error)

// Repeat makes a Job of a function.
func Repeat(work func() error) Job {
	return func(repeats int) (time.Duration, error) {
		began := time.Now()
		for range repeats {
			if err := work(); err != nil {
				return 0, err
			}
		}
		return time.Since(began), nil
	}
}

// Lap returns the seconds that a job takes once. It repeats the job in growing
// batches, until one lasts at least the given time. The first batch only warms up.
func Lap(job Job, least time.Duration) (float64, error) {
	for repeats, warm := 1, false; ; warm = true {
		elapsed, err := job(repeats)
		if err != nil {
			return 0, err
		}
		if elapsed < least {
			// Aim a little past the mark, but distrust a batch near the clock's resolution.
			repeats = int(math.Ceil(float64(repeats) * min(1.2*float64(least)/float64(elapsed), 100)))
		} else if warm {
			return elapsed.Seconds() / float64(repeats), nil
		}
	}
}

// Median returns the middle of the values, or 0 if there are none.
func Median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return stats.Median(slices.Clone(values))
}

// Figure writes a ratio to three digits or, if it has more, as a whole number.
func Figure(x float64) string {
	if x >= 999.5 {
		return text.Count(int64(math.Round(x)), "")
	}
	return text.Number(x, 3)
}

// Duration writes seconds in the unit that suits them.
func Duration(seconds float64) string { return text.Duration(time.Duration(math.Round(seconds * 1e9))) }
