package main

import (
	"slices"
)

// task is one thing that netsim does.
type task struct {
	name string
	// usual is the usual size, which counts points unless the name says otherwise.
	// It is 0 for a task that has no size.
	usual int
	// quadratic says that the job itself needs n² work.
	quadratic bool
	// prepare does all that is not to be timed.
	prepare func(*input) (trial, error)
	// Most tasks can be done both ways.
	commandOnly, goOnly bool
}

// The sizes are none that the code was tuned to.
const (
	smallSize = 11
	usualSize = 7300
)

// trial is a task at one size.
type trial struct {
	call func() error // through Go
	args []string     // through the command line
	// command, if not nil, runs the program in place of args.
	command func(program string) error
	floor   floor
	// reads says that the floor includes reading the input.
	reads bool
}

// floor is the least work that a task needs, or a peer's way to do it.
type floor struct {
	name  string
	work  func() error
	times int // how often the task needs that work; 0 means once
}

// row is a task through Go or the command line, and its timings by size.
type row struct {
	task
	viaCommand     bool
	floor          string
	seconds, least []float64
}

func (r row) name() string {
	if r.viaCommand {
		return r.task.name + "/cli"
	}
	return r.task.name + "/go"
}

func allRows() (rows []row) {
	for _, t := range slices.Concat(solveTasks(), runTasks(), analysisTasks(), fileTasks(), plotTasks(), demoTasks()) {
		if !t.commandOnly {
			rows = append(rows, row{task: t})
		}
		if !t.goOnly {
			rows = append(rows, row{task: t, viaCommand: true})
		}
	}
	return rows
}

// ignoreResult adapts a call whose only use is its time.
func ignoreResult[T any](_ T, err error) error { return err }
