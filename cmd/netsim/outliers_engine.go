package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/internal/input"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// engineFlag is the --engine of outliers and estimate.
type engineFlag struct{ name string }

func (f *engineFlag) add(cmd *cobra.Command) {
	addEngineFlag(cmd, &f.name, "what finds each ball: exact, network, or sequential for the network's steps\nin a plain loop", "exact", "network", "sequential")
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
func (f *engineFlag) read(cmd *cobra.Command, file *fileFlags, path string) (*dataset, error) {
	if f.name == "network" {
		file.MaxRows = network.MaxPoints
	}
	data, err := file.read(cmd, path)
	if errors.Is(err, input.ErrTooManyRows) {
		return nil, fmt.Errorf("%s: a network takes up to %s; use --engine exact", inputName(path), text.Count(network.MaxPoints, "point"))
	}
	return data, err
}

// describe names the engine, unless it is the default.
func (f *engineFlag) describe(s *summary) {
	if f.name != "exact" {
		s.add("engine", "%s, by the corrective rule", f.name)
	}
}
