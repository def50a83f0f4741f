package main

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/internal/flags"
	"github.com/netsim/netsim/internal/output"
	"github.com/netsim/netsim/internal/source"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/pointio"
	"github.com/netsim/netsim/solver"
)

// refuseFlags returns a usage error if any of the named flags was given. The reason
// follows the flag's name.
func refuseFlags(cmd *cobra.Command, reason string, names ...string) error {
	for _, name := range names {
		if cmd.Flags().Changed(name) {
			return usagef("--%s %s", name, reason)
		}
	}
	return nil
}

func addJSONFlag(cmd *cobra.Command, target *bool) {
	cmd.Flags().BoolVar(target, "json", false, "print JSON, one object a line")
}

func addEngineFlag(cmd *cobra.Command, target *string, usage string, engines ...string) {
	*target = engines[0]
	flags.Choice(cmd, target, "engine", usage, engines...)
}

// addPlotFlag adds --plot.
func addPlotFlag(cmd *cobra.Command, target *string, moreExtensions ...string) {
	flags.File(cmd, target, "plot", "", "draw the result to this file", append([]string{"svg", "png", "pdf"}, moreExtensions...)...)
}

// addProfileFlags adds --cpu-profile and --exec-trace, which are to be created as outputs.
func addProfileFlags(cmd *cobra.Command) {
	cmd.Flags().String(output.CPUProfile, "", "write a CPU profile to this `file`, for go tool pprof")
	cmd.Flags().String(output.ExecTrace, "", "write an execution trace to this `file`, for go tool trace; each phase is a region")
}

// createOutputs opens the file of each named flag that was given. It refuses one that
// is also an input, or another output. Defer Discard, and call Commit on success.
func createOutputs(cmd *cobra.Command, args []string, names ...string) (*output.Files, error) {
	inUse := output.InUse{Paths: slices.Clone(args), Stdin: cmd.InOrStdin(), Stdout: cmd.OutOrStdout(), Stderr: cmd.ErrOrStderr()}
	if cmd.Flags().Changed("matrix") {
		inUse.Paths = append(inUse.Paths, cmd.Flag("matrix").Value.String())
	}
	var wanted []output.Request
	for _, flag := range names {
		if !cmd.Flags().Changed(flag) {
			continue
		}
		path := cmd.Flag(flag).Value.String()
		if path == "" || path == "-" {
			return nil, usagef("--%s needs the name of a file", flag)
		}
		wanted = append(wanted, output.Request{Flag: flag, Path: path})
	}
	files, err := output.Create(cmd.Context(), inUse, wanted...)
	if errors.Is(err, output.ErrInUse) {
		err = asUsage(err)
	}
	return files, err
}

// engineFlag is the --engine of outliers and estimate.
type engineFlag struct{ name string }

func (f *engineFlag) add(cmd *cobra.Command) {
	addEngineFlag(cmd, &f.name, "what finds each ball: exact, network, or sequential for the network's steps in a plain loop", "exact", "network", "sequential")
}

func (f *engineFlag) engine() analysis.Engine {
	settings := solver.Settings{Rule: solver.Corrective}
	switch f.name {
	case "network":
		return analysis.Network(network.Config{Settings: settings})
	case "sequential":
		return analysis.Sequential(settings)
	}
	return nil
}

// read reads a file, but no more of it than the engine takes.
func (f *engineFlag) read(cmd *cobra.Command, file *fileFlags, path string) (*source.Dataset, error) {
	if f.name == "network" {
		file.MaxRows = network.MaxPoints
	}
	data, err := file.read(cmd, path)
	if errors.Is(err, pointio.ErrTooManyRows) {
		return nil, fmt.Errorf("%s: a network takes up to %s; use --engine exact", inputName(path), text.Count(network.MaxPoints, "point"))
	}
	return data, err
}

// printResult prints a report as text or as JSON.
func printResult(cmd *cobra.Command, r interface {
	Print(io.Writer) error
	PrintJSON(io.Writer) error
}, asJSON bool) error {
	if asJSON {
		return r.PrintJSON(cmd.OutOrStdout())
	}
	return r.Print(cmd.OutOrStdout())
}

func addAssignFlag(cmd *cobra.Command) {
	flags.File(cmd, new(string), "assign", "", "with --centers, write each row's ball to this file", "csv")
}
