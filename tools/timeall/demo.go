package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os/exec"

	"github.com/netsim/netsim/internal/demo"
)

const freePort = "127.0.0.1:0"

// demoTasks times the demo from its start until it has served its page.
func demoTasks() []task {
	return []task{{name: "demo", prepare: func(in *input) (trial, error) {
		return trial{
			call:    func() error { return serveInProcess(in.ctx) },
			command: func(program string) error { return serveByCommand(in.ctx, program) },
			floor: floor{name: "an empty net/http server", work: func() error {
				server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
				defer server.Close()
				return fetch(in.ctx, server.URL)
			}},
		}, nil
	}}}
}

func serveInProcess(ctx context.Context) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", freePort)
	if err != nil {
		return err
	}
	defer listener.Close()
	server, err := demo.NewServer(listener, nil)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	served := make(chan error, 1)
	go func() { served <- server.Serve(ctx) }()
	err = fetch(ctx, server.URLs()[0])
	stop()
	return errors.Join(err, <-served)
}

func serveByCommand(ctx context.Context, program string) error {
	command := exec.CommandContext(ctx, program, "demo", "--no-open", "--addr", freePort)
	out, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return err
	}
	defer func() { _, _ = command.Process.Kill(), command.Wait() }() // Wait only says that it was killed
	var url string
	if _, err := fmt.Fscanln(out, &url); err != nil {
		return fmt.Errorf("it printed no address: %w", err)
	}
	return fetch(ctx, url)
}

func fetch(ctx context.Context, url string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return errors.New(response.Status)
	}
	return ignoreResult(io.Copy(io.Discard, response.Body))
}
