// Package watch shows a run in a terminal as it happens: netsim run --watch.
//
// The engine runs on a goroutine of its own, and the view paces it by making its observer
// wait. So what is shown is the real run, whatever its parts, and watching changes nothing.
package watch

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/experiment"
	"github.com/netsim/netsim/internal/progress"
	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// Options says what to run, and where to show it.
type Options struct {
	Subject  scene.Subject
	Plan     experiment.Plan
	Optimum  []geom.Ball     // of the points as they begin
	Observer solver.Observer // hears every cycle, and must not write to Out
	Out      io.Writer       // a terminal
	In       io.Reader       // nil means the terminal, even if the points came on standard input
}

// Check reports an output that cannot show a run.
func Check(out io.Writer) error {
	if !progress.IsTerminal(out) || os.Getenv("TERM") == "dumb" {
		return errors.New("--watch needs a terminal on standard output; use --trace, or --plot run.gif")
	}
	return nil
}

// Run shows a run until the user leaves or ctx is cancelled, and restores the terminal.
// It returns what the engine does, except that a run that the user quits has no error,
// and that Elapsed leaves out the time spent waiting for the user.
func Run(ctx context.Context, o Options) (network.Result, error) {
	running, stop := context.WithCancel(ctx)
	defer stop()
	f := newFeed(running, o)
	m, err := newModel(ctx, o, f)
	if err != nil {
		return network.Result{}, err
	}
	program := tea.NewProgram(m, o.terminal()...)
	f.send = program.Send

	ended := make(chan ending, 1)
	go func() { ended <- f.run() }()
	defer context.AfterFunc(ctx, program.Quit)()
	_, broken := program.Run()
	stop()
	end := <-ended
	if errors.Is(end.err, context.Canceled) && ctx.Err() == nil && !m.interrupted && end.result.Center != nil {
		end.err = nil
	}
	return end.result, cmp.Or(broken, end.err)
}

func (o Options) terminal() []tea.ProgramOption {
	// Signals are the caller's, and arrive through its context.
	options := []tea.ProgramOption{tea.WithOutput(o.Out), tea.WithoutSignalHandler(), tea.WithFPS(frameRate)}
	if o.In != nil {
		options = append(options, tea.WithInput(o.In))
	}
	if os.Getenv("NO_COLOR") != "" { // the library obeys only 1 and true
		options = append(options, tea.WithColorProfile(colorprofile.ASCII))
	}
	return options
}
