//go:build js && wasm

// Wasm is the demo's engine as a Web Worker, which page/worker.js starts.
package main

import (
	"context"
	"syscall/js"

	"github.com/netsim/netsim/internal/demo/engine"
)

func main() {
	// The page waits for each reply before it asks again, so the handler never blocks.
	requests := make(chan string, 1)
	worker := js.Global()
	worker.Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		requests <- args[0].Get("data").String()
		return nil
	}))
	worker.Call("postMessage", "") // ready
	var viewer engine.Viewer
	for request := range requests {
		worker.Call("postMessage", string(viewer.Answer(context.Background(), []byte(request))))
	}
}
