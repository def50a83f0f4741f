// Command netsim simulates a self-organizing network that finds the smallest ball
// around a set of points, and solves the same problem exactly. See netsim --help.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/netsim/netsim/internal/flags"
	"github.com/netsim/netsim/internal/interrupt"
	"github.com/netsim/netsim/internal/output"
	"github.com/netsim/netsim/solver"
)

func main() {
	ctx := interrupt.Watch(exitInterrupted)
	os.Exit(execute(ctx, os.Args[1:], os.Stdin, output.Stdout(ctx), output.Stderr(ctx)))
}

const (
	exitDone         = 0
	exitFailure      = 1
	exitUsage        = 2
	exitNotConverged = 3
	exitInterrupted  = 130
)

// execute runs a command line, and returns its exit code.
func execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	refuseUnknownTopics(root)
	parsed := false // cobra's own errors all come before this hook, and are all of usage
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		flags.UseCores(cmd)
		err := cmd.ValidateFlagGroups()
		parsed = err == nil
		return err
	}
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil || errors.Is(err, output.ErrStdoutClosed) {
		return exitDone
	}
	code, message := exitFailure, err.Error()
	switch {
	case errors.As(err, new(*fs.PathError)): // even from --version, it is no fault of usage
	case !parsed || errors.As(err, new(usageError)):
		code, message = exitUsage, fmt.Sprintf("%s (see %s --help)", strings.Join(strings.Fields(message), " "), cmd.CommandPath())
	case errors.Is(err, context.Canceled):
		code, message = exitInterrupted, "interrupted"
	case errors.Is(err, solver.ErrNotConverged):
		code = exitNotConverged
	}
	fmt.Fprintln(stderr, "netsim:", message)
	return code
}

// usageError is a fault in the command line itself.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// asUsage marks an error, if there is one, as a fault in the command line.
func asUsage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

// note tells the user something that is not a result.
func note(cmd *cobra.Command, format string, args ...any) {
	cmd.PrintErrln("note:", fmt.Sprintf(format, args...))
}
