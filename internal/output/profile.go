package output

import (
	"runtime/pprof"
	"runtime/trace"
)

// The flags whose files [Files.Profile] writes.
const (
	CPUProfile = "cpu-profile"
	ExecTrace  = "exec-trace"
)

// Profile runs work under the profilers that were asked for.
func (o *Files) Profile(work func() error) error {
	if w := o.Writer(CPUProfile); w != nil {
		if err := pprof.StartCPUProfile(w); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	if w := o.Writer(ExecTrace); w != nil {
		if err := trace.Start(w); err != nil {
			return err
		}
		defer trace.Stop()
	}
	return work()
}
