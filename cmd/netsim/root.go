package main

import (
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/netsim/netsim/internal/text"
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
		Long: `netsim simulates Datta and Parui's self-organizing network, with a goroutine
for every neuron. The network finds the smallest ball around a set of points,
also under Nielsen and Nock's Bregman divergences. netsim also finds that ball
exactly.

Exit codes: 0 done, 1 bad input or failure, 2 bad usage, 3 tolerance not
reached, 130 interrupted.`,
		Example: `  netsim run --n 1000 --trace    # watch the network converge
  netsim solve points.csv        # the exact ball of your own points
  netsim demo                    # the teaching page, in a browser`,
		Version:       programVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if _, given, ok := strings.Cut(err.Error(), "' in -"); ok && cmd.Flags().Lookup(given) != nil {
			return fmt.Errorf("unknown flag: -%s; write --%[1]s", given)
		}
		return err
	})
	root.SetUsageTemplate(strings.NewReplacer(".FlagUsages ", fmt.Sprintf(".FlagUsagesWrapped %d ", text.Width)).Replace(root.UsageTemplate()))
	root.AddCommand(
		newRunCommand(),
		newSweepCommand(),
		newBenchCommand(),
		newSolveCommand(),
		newScoreCommand(),
		newOutliersCommand(),
		newEstimateCommand(),
		newDemoCommand(),
		newGenCommand(),
	)
	for _, cmd := range root.Commands() {
		cmd.Flags().SortFlags = false // they are added in groups
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { flag.Usage = strings.ReplaceAll(flag.Usage, "\n", " ") })
	}
	return root
}

// refuseUnknownTopics makes "help nope" and "completion nope" errors, as "nope" is.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = func(_ *cobra.Command, args []string) error {
				_, _, err := root.Find(args)
				return err
			}
		case "completion": // cobra checks the arguments only of a command that runs
			cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
			for _, shell := range cmd.Commands() {
				shell.Long = text.Wrap("", shell.Long)
			}
		}
	}
}

func atMostOneFile(cmd *cobra.Command, args []string) error {
	if len(args) > 1 {
		return fmt.Errorf("%s takes one FILE, and was given %q and %q", cmd.Name(), args[0], args[1])
	}
	return nil
}

func noFile(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("%s takes only flags, and was given %q", cmd.Name(), args[0])
	}
	return nil
}
