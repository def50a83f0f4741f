package main

import (
	"errors"
	"fmt"
	"io"
	"net"
	"strconv"
	"syscall"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/netsim/netsim/internal/demo"
)

type demoFlags struct {
	addr       string
	allowHosts []string
	noOpen     bool
}

func newDemoCommand() *cobra.Command {
	var f demoFlags
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Serve the teaching page, and open it in a browser",
		Long: `Serve a page on which the network organises itself, until Ctrl-C. It works
offline, and each viewer gets a network of their own. Only this machine can
reach it, unless --addr says otherwise.`,
		Example: `  netsim demo
  netsim demo --addr :8080 --no-open    # for a class on this network
  netsim demo --addr :8080 --allow-host lab.example.edu`,
		Args: noFile,
		RunE: f.run,
	}
	cmd.Flags().StringVar(&f.addr, "addr", "127.0.0.1:8080", "listen at `HOST:PORT`; :PORT lets other machines in, and port 0 takes a free one")
	cmd.Flags().StringSliceVar(&f.allowHosts, "allow-host", nil, "also answer to this host `NAME`; may be repeated")
	cmd.Flags().BoolVar(&f.noOpen, "no-open", false, "do not open a browser")
	return cmd
}

func (f *demoFlags) check() error {
	_, port, err := net.SplitHostPort(f.addr)
	if _, badPort := strconv.ParseUint(port, 10, 16); err != nil || badPort != nil {
		return usagef("--addr %q is not HOST:PORT; write 127.0.0.1:8080, or :8080 for a class", f.addr)
	}
	for _, host := range f.allowHosts {
		if _, err := demo.ParseHost(host); err != nil {
			return usagef("--allow-host %w", err)
		}
	}
	return nil
}

func (f *demoFlags) run(cmd *cobra.Command, _ []string) error {
	if err := f.check(); err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", f.addr)
	const windowsAddressInUse = syscall.Errno(10048)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddressInUse) {
		return fmt.Errorf("%s is in use by another program, perhaps another netsim demo; choose another port with --addr, where port 0 takes a free one", f.addr)
	} else if err != nil {
		return err
	}
	defer listener.Close()
	server, err := demo.NewServer(listener, f.allowHosts)
	if err != nil {
		return err
	}
	urls := server.URLs()
	for _, url := range urls {
		fmt.Fprintln(cmd.OutOrStdout(), url)
	}
	cmd.PrintErrln("The demo is running. Press Ctrl-C to stop it.")
	if !f.noOpen {
		// Some openers wait for the browser to close.
		go func() {
			browser.Stdout, browser.Stderr = io.Discard, io.Discard
			if browser.OpenURL(urls[0]) != nil {
				note(cmd, "cannot open a browser; go to %s", urls[0])
			}
		}()
	}
	return server.Serve(cmd.Context())
}
