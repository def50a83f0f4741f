//go:build linux

package demo

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/internal/demo/demotest"
	"github.com/netsim/netsim/internal/generate"
)

// driver loads an address in a browser, and returns the string that a script's promise gives there.
type driver func(address, script string) string

// shortPass steps, draws and, unless it is in a replay, edits, undoes and reads a file.
const shortPass = `import("netsim/main.js").then(({ started }) => started).then(async (screen) => {
	const { app } = screen, { player } = app, $ = (id) => document.getElementById(id), seen = [];
	const note = async (id) => seen.push((await player.enqueue(() => {}), screen.draw(), $(id).textContent));
	const until = async (met) => { while (!met()) await new Promise((resolve) => setTimeout(resolve, 20)); };
	player.playing = false;
	await player.scrub(5);
	$("step-cycle").click();
	await note("cycle");
	await note("radius");
	for (const { width, height } of document.querySelectorAll("canvas")) seen.push(width > 50 && height > 20);
	const { width, height } = $("plane");
	seen.push(screen.plane.context.getImageData(0, 0, width, height).data.some(Boolean));
	if (app.engine) {
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File(["a,b,c,d\n" + "0,0,0,0\n3,4,0,0\n".repeat(800)], "many.csv"));
		dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
		await note("exact-radius");
		await until(() => /stored=(?!nowhere)/.test(location.hash));
		app.address.undo();
		await until(() => player.stage.n === 9);
	}
	return seen.join(" ");
}).catch(String)`

// TestOtherBrowsers makes a short pass of the page, the static site and a replay in Firefox and WebKit.
func TestOtherBrowsers(t *testing.T) {
	t.Parallel()
	run := demotest.FinishedRun(t, generate.Spec{N: 9, Dim: 2, Shape: "ball", Seed: 1}, demotest.ForCycles(20))
	want := "6 " + strconv.FormatFloat(run.Cycles[5].Radius, 'g', 6, 64) + " true true true true true true"
	var file bytes.Buffer
	require.NoError(t, WriteReplay(t.Context(), &file, run))
	replay := filepath.Join(t.TempDir(), "run.html")
	require.NoError(t, os.WriteFile(replay, file.Bytes(), 0o644))
	for name, start := range map[string]func(*testing.T) driver{"firefox": startFirefox, "webkit": startWebKit} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			visit := start(t)
			assert.Equal(t, want, visit("file://"+replay, shortPass), "a replay")
			assert.Equal(t, want+" 2.5", visit(startServer(t).url+"#v=1&n=9", shortPass), "netsim demo")
			assert.Equal(t, want+" 2.5", visit(startSite(t)+"#v=1&n=9", shortPass), "the static site")
		})
	}
}

// launch starts programs, each of which runs the next, and returns when the last listens.
// Its arguments are given the port. The programs end with the test.
func launch(t *testing.T, programs []string, args func(port string) []string) (address string) {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is not installed", program)
		}
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	address = free.Addr().String()
	require.NoError(t, free.Close())
	_, port, _ := net.SplitHostPort(address)
	command := exec.Command(programs[0], args(port)...) //nolint:noctx // its whole group is ended below
	command.Env = append(os.Environ(), "HOME="+scratch(t), "TMPDIR="+scratch(t))
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	require.NoError(t, command.Start())
	t.Cleanup(func() {
		_, _ = syscall.Kill(-command.Process.Pid, syscall.SIGTERM), command.Wait()
		assert.Eventually(t, func() bool { return !listens(address) }, patience, 50*time.Millisecond)
	})
	require.Eventually(t, func() bool { return listens(address) }, patience, 100*time.Millisecond)
	return address
}

// scratch is t.TempDir for a browser, whose helpers may still be writing as it is removed.
func scratch(t *testing.T) string {
	folder, err := os.MkdirTemp("", "netsim-browser") //nolint:usetesting // see above
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	return folder
}

func listens(address string) bool {
	conn, err := net.Dial("tcp", address)
	return err == nil && conn.Close() == nil
}

// startFirefox speaks WebDriver BiDi, which Firefox has built in.
func startFirefox(t *testing.T) driver {
	profile := scratch(t)
	address := launch(t, []string{"firefox-esr"}, func(port string) []string {
		return []string{"--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", port}
	})
	socket, _, err := websocket.Dial(t.Context(), "ws://"+address+"/session", nil) //nolint:bodyclose // the socket owns it
	require.NoError(t, err)
	t.Cleanup(func() { _ = socket.CloseNow() })
	type result struct {
		Context string
		Result  struct{ Value string }
	}
	call := func(method string, params map[string]any) result {
		var reply struct {
			Message string
			Result  result
		}
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		require.NoError(t, wsjson.Write(ctx, socket, map[string]any{"id": 1, "method": method, "params": params}))
		require.NoError(t, wsjson.Read(ctx, socket, &reply))
		require.Empty(t, reply.Message, method)
		return reply.Result
	}
	call("session.new", map[string]any{"capabilities": struct{}{}})
	return func(page, script string) string {
		tab := call("browsingContext.create", map[string]any{"type": "tab"}).Context
		call("browsingContext.navigate", map[string]any{"context": tab, "url": page, "wait": "complete"})
		return call("script.evaluate", map[string]any{"expression": script, "awaitPromise": true, "target": map[string]any{"context": tab}}).Result.Value
	}
}

// startWebKit speaks WebDriver to WebKitGTK, which needs a display.
func startWebKit(t *testing.T) driver {
	address := launch(t, []string{"xvfb-run", "WebKitWebDriver"}, func(port string) []string {
		return []string{"-a", "-s", "-screen 0 1400x900x24", "WebKitWebDriver", "--port=" + port}
	})
	call := func(path string, params map[string]any, value any) {
		body, err := json.Marshal(params)
		require.NoError(t, err)
		response, err := (&http.Client{Timeout: patience}).Post("http://"+address+"/session"+path, "application/json", bytes.NewReader(body))
		require.NoError(t, err)
		defer response.Body.Close()
		reply := struct{ Value any }{value}
		require.NoError(t, json.NewDecoder(response.Body).Decode(&reply))
		require.Equal(t, http.StatusOK, response.StatusCode, reply.Value)
	}
	var session struct{ SessionID string }
	call("", map[string]any{"capabilities": struct{}{}}, &session)
	call("/"+session.SessionID+"/timeouts", map[string]any{"script": patience.Milliseconds()}, nil)
	return func(page, script string) (seen string) {
		call("/"+session.SessionID+"/url", map[string]any{"url": page}, nil)
		call("/"+session.SessionID+"/execute/async", map[string]any{"script": fmt.Sprintf("%s.then(arguments[0])", script), "args": []int{}}, &seen)
		return seen
	}
}
