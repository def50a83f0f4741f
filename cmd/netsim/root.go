package main

import (
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set by the linker in a release archive.
var version string

func programVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "netsim",
		Short: "Find the smallest ball around points, with a network of goroutines or exactly",
		Long: `netsim simulates Datta and Parui's self-organizing network, with a goroutine for
every neuron. The network finds the smallest ball around a set of points, also under
Nielsen and Nock's Bregman divergences. netsim also finds that ball exactly.

Exit codes: 0 done, 1 bad input or failure, 2 bad usage, 3 tolerance not reached,
130 interrupted.`,
		Example: `  netsim run --n 1000 --trace    watch the network converge
  netsim solve points.csv        the exact ball of your own points
  netsim demo                    the teaching page, in a browser`,
		Version:       programVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(
		newRunCommand(),
		newBenchCommand(),
		newSolveCommand(),
		newOutliersCommand(),
		newEstimateCommand(),
		newDemoCommand(),
		newGenCommand(),
	)
	for _, cmd := range root.Commands() {
		cmd.Flags().SortFlags = false // they are added in groups
	}
	return root
}
