// Package demo delivers the teaching page: from a server, as a static site, or as a
// file that replays one run. Package engine runs its networks.
package demo

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"sync"
	"time"
)

const (
	maxViewers = 64
	// A viewer that takes longer to accept a reply, or to answer a ping, is dropped.
	writeTimeout = 30 * time.Second
)

// Server serves the page on one listener.
type Server struct {
	listener net.Listener
	address  netip.AddrPort
	hosts    hosts
	seats    chan struct{} // holds a token for each viewer
	viewers  sync.WaitGroup
}

// NewServer returns a server for a TCP listener. It answers to loopback names, to
// allowHosts and, if the listener is not on loopback, to the machine's own names.
func NewServer(listener net.Listener, allowHosts []string) (*Server, error) {
	address, err := netip.ParseAddrPort(listener.Addr().String())
	if err != nil {
		return nil, err
	}
	s := &Server{listener: listener, address: address, seats: make(chan struct{}, maxViewers)}
	if s.hosts.own, err = ownNames(address.Addr()); err != nil {
		return nil, err
	}
	for _, text := range allowHosts {
		name, err := ParseHost(text)
		if err != nil {
			return nil, err
		}
		s.hosts.allowed = append(s.hosts.allowed, name)
	}
	return s, nil
}

// URLs returns the page's addresses. The first is the one to open on this machine.
func (s *Server) URLs() []string {
	local := s.address.Addr().String()
	if s.address.Addr().IsUnspecified() {
		local = "localhost"
	}
	var urls []string
	for _, name := range slices.Concat([]string{local}, s.hosts.own, s.hosts.allowed) {
		url := "http://" + net.JoinHostPort(name, strconv.Itoa(int(s.address.Port()))) + "/"
		if !slices.Contains(urls, url) {
			urls = append(urls, url)
		}
	}
	return urls
}

// Serve answers requests until ctx is cancelled, which is not an error. It closes the
// listener, and returns when every viewer's goroutines have ended.
func (s *Server) Serve(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", servePage)
	routes.HandleFunc("GET /page/", serveAsset)
	routes.HandleFunc("GET /socket", s.serveViewer)
	server := &http.Server{
		Handler:        s.hosts.guard(routes),
		BaseContext:    func(net.Listener) context.Context { return ctx },
		ReadTimeout:    20 * time.Second,
		WriteTimeout:   writeTimeout,
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 64 << 10,
		// Close forgets WebSockets, so count each connection from here, where none can
		// be added once Serve has returned.
		ConnState: func(_ net.Conn, state http.ConnState) {
			switch state {
			case http.StateNew:
				s.viewers.Add(1)
			case http.StateHijacked, http.StateClosed:
				s.viewers.Done()
			}
		},
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	err := server.Serve(s.listener)
	cancel()
	s.viewers.Wait()
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return fmt.Errorf("cannot serve the demo: %w", err)
}
