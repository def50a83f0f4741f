package main

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDemoServesUntilItIsStopped(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	printed, stdout := io.Pipe()
	code := make(chan int, 1)
	go func() {
		defer stdout.Close()
		code <- execute(ctx, []string{"demo", "--addr", "127.0.0.1:0", "--no-open", "--allow-host", "lab.example"}, nil, stdout, io.Discard)
	}()
	lines := bufio.NewScanner(printed)
	require.True(t, lines.Scan())
	url := lines.Text()
	require.Regexp(t, `^http://127\.0\.0\.1:\d+/$`, url)
	require.True(t, lines.Scan())
	assert.Equal(t, strings.Replace(url, "127.0.0.1", "lab.example", 1), lines.Text())

	for host, want := range map[string]int{"localhost:1": http.StatusOK, "lab.example": http.StatusOK, "other.example": http.StatusForbidden} {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
		require.NoError(t, err)
		request.Host = host
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		assert.Equal(t, want, response.StatusCode, host)
		require.NoError(t, response.Body.Close())
	}
	stop()
	assert.Equal(t, exitDone, <-code)
}

func TestDemoListensOnLoopbackByDefault(t *testing.T) {
	assert.Equal(t, "127.0.0.1:8080", newDemoCommand().Flag("addr").DefValue)
}

func TestDemoRefusals(t *testing.T) {
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer busy.Close()
	for _, c := range []struct {
		args    string
		code    int
		message string
	}{
		{"--addr " + busy.Addr().String(), exitFailure, "is in use by another program"},
		{"--addr 8080", exitUsage, "is not HOST:PORT"},
		{"--addr 127.0.0.1:70000", exitUsage, "is not HOST:PORT"},
		{"--allow-host *", exitUsage, "is not a host name"},
		{"points.csv", exitUsage, "points.csv"},
	} {
		var stdout, stderr strings.Builder
		assert.Equal(t, c.code, execute(t.Context(), strings.Fields("demo --no-open "+c.args), nil, &stdout, &stderr), c.args)
		assert.Contains(t, stderr.String(), c.message)
		assert.Empty(t, stdout.String())
	}
}
