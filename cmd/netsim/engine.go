package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/internal/source"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/pointio"
	"github.com/netsim/netsim/solver"
)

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
