package main

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/internal/output"
)

// createOutputs opens the file of each named flag that was given. It refuses one that
// is also an input, or another output. Defer Discard, and call Commit on success.
func createOutputs(cmd *cobra.Command, args []string, flags ...string) (*output.Files, error) {
	inUse := output.InUse{Paths: slices.Clone(args), Stdin: cmd.InOrStdin(), Stdout: cmd.OutOrStdout(), Stderr: cmd.ErrOrStderr()}
	if cmd.Flags().Changed("matrix") {
		inUse.Paths = append(inUse.Paths, cmd.Flag("matrix").Value.String())
	}
	var wanted []output.Request
	for _, flag := range flags {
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

// extension returns a path's extension in lower case, without the dot.
func extension(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

// addFileFlag adds a flag for an output whose extension chooses its format.
func addFileFlag(cmd *cobra.Command, target *string, name, shorthand, usage string, extensions ...string) {
	list := "." + strings.Join(extensions, ", .")
	cmd.Flags().VarP(&parsedValue[string]{target: target, kind: "file", parse: func(path string) (string, error) {
		if !slices.Contains(extensions, extension(path)) {
			return "", usagef("the name must end in one of %s", list)
		}
		return path, nil
	}}, name, shorthand, usage+" ("+list+")")
	_ = cmd.MarkFlagFilename(name, extensions...) // the flag exists
}

// addPlotFlag adds --plot. Its format is plot.Format(extension(path)).
func addPlotFlag(cmd *cobra.Command, target *string, moreExtensions ...string) {
	addFileFlag(cmd, target, "plot", "", "draw the result to this file", append([]string{"svg", "png", "pdf"}, moreExtensions...)...)
}

// addProfileFlags adds --cpu-profile and --exec-trace, which are to be created as outputs.
func addProfileFlags(cmd *cobra.Command) {
	cmd.Flags().String(output.CPUProfile, "", "write a CPU profile to this `file`, for go tool pprof")
	cmd.Flags().String(output.ExecTrace, "", "write an execution trace to this `file`, for go tool trace; each phase is a region")
}
