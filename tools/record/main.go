// Record runs a command in an 80 × 24 tmux window, and writes what it shows as a GIF.
// It makes the README's recording of netsim run --watch:
//
//	go run ./tools/record docs/images/watch.gif netsim run --n 60 --seed 6 --watch
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	columns, rows = 80, 24
	interval      = 140 * time.Millisecond
	longest       = time.Minute
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: record FILE.gif COMMAND...")
	}
	if err := record(os.Args[1], os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

func record(path string, command []string) error {
	screens, err := capture(command)
	if err != nil {
		return err
	}
	painter, err := newPainter()
	if err != nil {
		return err
	}
	var film gif.GIF
	var last *image.Paletted
	for _, screen := range screens {
		picture := painter.paint(screen)
		frame := *picture
		frame.Pix = slices.Clone(picture.Pix)
		for i := range frame.Pix {
			if last != nil && frame.Pix[i] == last.Pix[i] {
				frame.Pix[i] = 0 // transparent
			}
		}
		last, film.Image, film.Delay = picture, append(film.Image, &frame), append(film.Delay, int(interval/(10*time.Millisecond)))
	}
	film.Delay[len(film.Delay)-1] = 400
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, &film); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o644)
}

// capture returns the screen at each interval, from the first cycle until the run has finished.
func capture(command []string) (screens []string, err error) {
	folder, err := os.MkdirTemp("", "record")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	tmux := func(args ...string) *exec.Cmd { // a server of its own
		return exec.Command("tmux", append([]string{"-u", "-f", os.DevNull, "-S", filepath.Join(folder, "socket")}, args...)...)
	}
	start := []string{"new-session", "-d", "-x", fmt.Sprint(columns), "-y", fmt.Sprint(rows), "env", "TERM=xterm-256color", "COLORTERM=truecolor", "NO_COLOR=", "TMUX="}
	if err := tmux(append(start, command...)...).Run(); err != nil {
		return nil, fmt.Errorf("tmux: %w", err)
	}
	defer func() { _ = tmux("kill-server").Run() }()
	tick := time.Tick(interval)
	for range longest / interval {
		<-tick
		screen, err := tmux("capture-pane", "-p", "-e").Output()
		if err != nil {
			return nil, fmt.Errorf("the command has ended: %w", err)
		}
		if strings.Contains(string(screen), "cycle") {
			screens = append(screens, string(screen))
		}
		if strings.Contains(string(screen), "finished") {
			return screens, nil
		}
	}
	return nil, fmt.Errorf("the run did not finish in %v", longest)
}
