package main

import (
	"context"
	"io"

	"github.com/netsim/netsim/internal/demo"
	"github.com/netsim/netsim/internal/plot"
	"github.com/netsim/netsim/internal/scene"
)

func plotRun(ctx context.Context, w io.Writer, path string, run scene.Run) error {
	if extension(path) == "html" {
		return demo.WriteReplay(ctx, w, run)
	}
	return plot.Run(ctx, w, plot.Format(extension(path)), run)
}
