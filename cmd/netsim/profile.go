package main

import (
	"runtime/pprof"
	"runtime/trace"

	"github.com/spf13/cobra"
)

// addProfileFlags adds --cpu-profile and --exec-trace, which are to be opened as outputs.
func addProfileFlags(cmd *cobra.Command) {
	cmd.Flags().String("cpu-profile", "", "write a CPU profile to this `file`, for go tool pprof")
	cmd.Flags().String("exec-trace", "", "write an execution trace to this `file`, for go tool trace; each phase is a region")
}

// profile runs work under the profilers that were asked for.
func profile(files *outputs, work func() error) error {
	if w := files.writer("cpu-profile"); w != nil {
		if err := pprof.StartCPUProfile(w); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	if w := files.writer("exec-trace"); w != nil {
		if err := trace.Start(w); err != nil {
			return err
		}
		defer trace.Stop()
	}
	return work()
}
