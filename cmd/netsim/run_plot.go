package main

import (
	"context"
	"errors"
	"io"

	"github.com/netsim/netsim/internal/scene"
)

var errPending = errors.New("pictures are not wired in yet")

func plotRun(context.Context, io.Writer, string, scene.Run) error { return errPending }
