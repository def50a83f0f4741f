package main

import (
	"bufio"
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/netsim/netsim/internal/bench/measure"
)

//go:embed driver/driver.cpp
var driverSource string

const optimization = "-O3 -march=native"

// driver is the compiled C++ program.
type driver struct{ path, compiler string }

// buildDriver compiles the driver for the rows' dimensions, unless the user's cache
// has it. The cache's key covers the preprocessed source, so it follows the peers'
// headers and the CPU too.
func buildDriver(ctx context.Context, rows []row) (driver, error) {
	var dims []string
	for _, r := range rows {
		if dim := strconv.Itoa(r.dim); !slices.Contains(dims, dim) {
			dims = append(dims, dim)
		}
	}
	flags := strings.Fields(optimization + " -std=c++17 -DNDEBUG -x c++ - -DDIMS=" + strings.Join(dims, ","))
	version, err := compile(ctx, "-dumpfullversion")
	if err != nil {
		return driver{}, err
	}
	whole, err := compile(ctx, append(flags, "-E")...)
	if err != nil {
		return driver{}, err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return driver{}, err
	}
	key := sha256.Sum256(fmt.Append(nil, flags, version, measure.ThisMachine().CPU, whole))
	d := driver{filepath.Join(cache, "netsim", fmt.Sprintf("peers-%x", key[:8])), "g++ " + version + " " + optimization}
	if _, err := os.Stat(d.path); err == nil {
		return d, nil
	}
	fmt.Fprintln(os.Stderr, "Compiling the peers, once.")
	if err := os.MkdirAll(filepath.Dir(d.path), 0o755); err != nil {
		return driver{}, err
	}
	partial := fmt.Sprint(d.path, ".", os.Getpid())
	if _, err := compile(ctx, append(flags, "-o", partial)...); err != nil {
		return driver{}, err
	}
	return d, os.Rename(partial, d.path)
}

func compile(ctx context.Context, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "g++", args...)
	command.Stdin, command.Stderr = strings.NewReader(driverSource), os.Stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("cannot compile the peers, which needs g++, libcgal-dev and libpolymake-dev-common: %w", err)
	}
	return strings.TrimSpace(string(output)), nil
}

var errTooSlow = errors.New("over the time limit")

// process is a running driver, which holds one set of points.
type process struct {
	command *exec.Cmd
	in      io.Writer
	out     *bufio.Reader
	limit   time.Duration
	radius  float64 // of the last solution
}

// start returns when the peer has its points, and is idle.
func (d driver) start(ctx context.Context, peer string, dim int, coords []float64, limit time.Duration) (*process, error) {
	command := exec.CommandContext(ctx, d.path, peer, strconv.Itoa(len(coords)/dim), strconv.Itoa(dim))
	command.Stderr = os.Stderr
	in, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	p := &process{command: command, in: in, out: bufio.NewReader(out), limit: limit}
	if err = binary.Write(in, binary.NativeEndian, coords); err == nil {
		_, err = fmt.Fscanf(p.out, "ready\n")
	}
	if err != nil {
		p.stop()
		return nil, fmt.Errorf("%s did not take its points: %w", peer, err)
	}
	return p, nil
}

// solve is a measure.Job. It kills a peer that passes the limit.
func (p *process) solve(repeats int) (time.Duration, error) {
	timer := time.AfterFunc(p.limit*time.Duration(repeats), func() { _ = p.command.Process.Kill() })
	var seconds float64
	_, err := fmt.Fprintln(p.in, repeats)
	if err == nil {
		_, err = fmt.Fscanln(p.out, &seconds, &p.radius)
	}
	if !timer.Stop() {
		return 0, errTooSlow
	}
	return time.Duration(seconds * float64(time.Second)), err
}

func (p *process) stop() {
	_ = p.command.Process.Kill() // it may be dead already
	_ = p.command.Wait()         // which only says that it was killed
}
