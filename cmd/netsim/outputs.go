package main

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/internal/atomicfile"
)

// outputs are the files that a command writes. They are opened before the work, so
// a bad path costs nothing, and put in place after it, so a failure spoils nothing.
type outputs struct {
	files map[string]*atomicfile.File // by flag
}

// openOutputs opens the file of each named flag that was given. It refuses one that
// is also an input, or another output. Defer discard, and call commit on success.
func openOutputs(cmd *cobra.Command, args []string, flags ...string) (*outputs, error) {
	taken := slices.Clone(args)
	if matrix := cmd.Flags().Lookup("matrix"); matrix != nil && matrix.Changed {
		taken = append(taken, matrix.Value.String())
	}
	o := &outputs{files: map[string]*atomicfile.File{}}
	for _, flag := range flags {
		if !cmd.Flags().Changed(flag) {
			continue
		}
		path := cmd.Flags().Lookup(flag).Value.String()
		var err error
		switch {
		case path == "" || path == "-":
			err = usagef("--%s needs the name of a file", flag)
		case isRedirected(cmd.InOrStdin(), path) || isRedirected(cmd.OutOrStdout(), path) || isRedirected(cmd.ErrOrStderr(), path) ||
			slices.ContainsFunc(taken, func(other string) bool { return isSameFile(path, other) }):
			err = usagef("--%s would overwrite %s, which this command also uses", flag, path)
		default:
			o.files[flag], err = atomicfile.Create(path)
		}
		if err != nil {
			delete(o.files, flag)
			o.discard()
			return nil, err
		}
		onAbort(cmd.Context(), o.files[flag].Discard)
		taken = append(taken, path)
	}
	return o, nil
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
	}
	a, errA = filepath.Abs(a)
	b, errB = filepath.Abs(b)
	return errA == nil && errB == nil && a == b
}

// isRedirected reports whether a standard stream comes from, or goes to, the file at path.
func isRedirected(stream any, path string) bool {
	file, ok := stream.(*os.File)
	if !ok {
		return false
	}
	source, errSource := file.Stat()
	target, errTarget := os.Stat(path)
	return errSource == nil && errTarget == nil && source.Mode().IsRegular() && os.SameFile(source, target)
}

// writer returns the file of a flag, or nil if the flag was not given.
func (o *outputs) writer(flag string) io.Writer {
	if file, ok := o.files[flag]; ok {
		return file
	}
	return nil
}

// flush returns the failure of any write so far.
func (o *outputs) flush() error {
	for _, file := range o.files {
		if err := file.Flush(); err != nil {
			return err
		}
	}
	return nil
}

// commit puts the files in place, if all of them could be written.
func (o *outputs) commit() error {
	if err := o.flush(); err != nil {
		return err
	}
	for _, file := range o.files {
		if err := file.Commit(); err != nil {
			return err
		}
	}
	return nil
}

func (o *outputs) discard() {
	for _, file := range o.files {
		file.Discard()
	}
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
