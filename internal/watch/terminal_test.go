//go:build unix

package watch

import (
	"bytes"
	"context"
	"errors"
	"os"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/term"

	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// session is a run that is watched in a pseudo-terminal of 80 × 24.
type session struct {
	testing.TB
	keyboard, tty *os.File
	before        *term.State
	cancel        context.CancelFunc
	ended         chan ending

	lock   sync.Mutex
	output bytes.Buffer
}

func start(t testing.TB, o Options) *session {
	t.Setenv("TERM", "xterm-256color")
	keyboard, tty, err := pty.Open()
	if err != nil {
		t.Skip("there are no pseudo-terminals: ", err)
	}
	require.NoError(t, pty.Setsize(keyboard, &pty.Winsize{Cols: 80, Rows: 24}))
	require.NoError(t, Check(tty))
	ctx, cancel := context.WithCancel(t.Context())
	s := &session{TB: t, keyboard: keyboard, tty: tty, cancel: cancel, ended: make(chan ending, 1)}
	t.Cleanup(func() { assert.NoError(t, errors.Join(tty.Close(), keyboard.Close())) })
	s.before, err = term.GetState(int(tty.Fd()))
	require.NoError(t, err)
	go func() {
		for buffer := make([]byte, 1<<16); ; {
			n, err := keyboard.Read(buffer)
			if err != nil {
				return
			}
			s.lock.Lock()
			s.output.Write(buffer[:n])
			s.lock.Unlock()
		}
	}()
	o = solved(t, o)
	o.In, o.Out = tty, tty
	go func() {
		result, err := Run(ctx, o)
		s.ended <- ending{result, err}
	}()
	return s
}

func (s *session) written() string {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.output.String()
}

func (s *session) await(words string) {
	require.Eventually(s, func() bool { return strings.Contains(s.written(), words) }, time.Minute, 5*time.Millisecond, words)
}

func (s *session) press(keys string) {
	_, err := s.keyboard.WriteString(keys)
	require.NoError(s, err)
}

// left waits for the run to end, and checks that the terminal is as it was.
func (s *session) left() ending {
	end := <-s.ended
	s.await("\x1b[?1049l")
	s.await("\x1b[?25h")
	after, err := term.GetState(int(s.tty.Fd()))
	require.NoError(s, err)
	assert.Equal(s, s.before, after)
	return end
}

const colours = `\x1b\[[0-9;]*38;`

func TestWatchingDoesNotChangeTheRun(t *testing.T) {
	t.Setenv("NO_COLOR", "")
	o := generated(t, 50, 2, nil, solver.Settings{})
	want, err := network.Run(t.Context(), o.Subject.Points, o.Plan.Config)
	require.NoError(t, err)
	heard := make(chan int, want.Cycles)
	o.Observer.OnUpdate = func(e solver.UpdateEvent) error { heard <- e.Cycle; return nil }
	s := start(t, o)
	s.await("RANKNET")
	s.press("ffffffffff")
	for cycle := range want.Cycles {
		require.Equal(t, cycle+1, <-heard)
	}
	s.press("q")
	end := s.left()
	require.NoError(t, end.err)
	assert.Equal(t, []any{want.Center, want.Cycles, want.Stop}, []any{end.result.Center, end.result.Cycles, end.result.Stop})
	assert.Regexp(t, colours, s.written())
	assert.Regexp(t, "[⠁-⣿]", s.written())
}

func TestEachWayOfLeavingGivesTheBallSoFar(t *testing.T) {
	for key, want := range map[string]error{"q": nil, "\x03": context.Canceled, "": context.Canceled} {
		s := start(t, triangle(t, solver.Settings{}))
		s.await("RANKNET")
		if s.press(key); key == "" {
			s.cancel()
		}
		end := s.left()
		assert.ErrorIs(t, end.err, want)
		assert.Equal(t, solver.Interrupted, end.result.Stop)
		assert.GreaterOrEqual(t, end.result.Radius, 5.0)
	}
}

func TestAFailedRunRestoresTheTerminal(t *testing.T) {
	o, full := triangle(t, solver.Settings{}), errors.New("the disk is full")
	o.Observer.OnUpdate = func(e solver.UpdateEvent) error { return map[int]error{2: full}[e.Cycle] }
	s := start(t, o)
	s.await("RANKNET")
	s.press("..")
	assert.ErrorIs(t, s.left().err, full)
}

func TestResizeAndNoColor(t *testing.T) {
	t.Setenv("NO_COLOR", "yes")
	s := start(t, generated(t, 100, 2, nil, solver.Settings{}))
	s.await("37 of 100")
	require.NoError(t, pty.Setsize(s.keyboard, &pty.Winsize{Cols: 150, Rows: 40}))
	require.NoError(t, syscall.Kill(os.Getpid(), syscall.SIGWINCH))
	s.await("60 of 100")
	s.press("q")
	s.left()
	assert.False(t, regexp.MustCompile(colours).MatchString(s.written()))
}

func TestCheck(t *testing.T) {
	assert.ErrorContains(t, Check(new(bytes.Buffer)), "needs a terminal")
}

// BenchmarkFrames counts the frames that reach a terminal while a network of 1,000
// points runs as fast as it can. Each is a changed picture.
func BenchmarkFrames(b *testing.B) {
	const frameStart = "\x1b[?2026h"
	b.Setenv("TERM_PROGRAM", "ghostty") // one that is asked whether it can mark frames
	s := start(b, generated(b, 1000, 2, nil, solver.Settings{Cycles: 1 << 30}))
	s.await("RANKNET")
	s.press("\x1b[?2026;2$y" + "ffffffffff")
	s.await(frameStart)
	first := strings.Count(s.written(), frameStart)
	for b.Loop() {
		time.Sleep(100 * time.Millisecond)
	}
	b.ReportMetric(float64(strings.Count(s.written(), frameStart)-first)/b.Elapsed().Seconds(), "frames/s")
	s.press("q")
	b.ReportMetric(float64(s.left().result.Cycles)/b.Elapsed().Seconds(), "cycles/s")
	b.ReportMetric(0, "ns/op")
}
