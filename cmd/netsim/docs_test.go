//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func manual(t *testing.T) (root string, pages map[string]string) {
	t.Helper()
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	paths, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	require.NoError(t, err)
	pages = map[string]string{}
	for _, path := range append(paths, filepath.Join(root, "README.md")) {
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		pages[path] = string(content)
	}
	return root, pages
}

// In the manual's commands, this program stands in for "go run ./cmd/netsim",
// and the tests do not run themselves.
const shellPrelude = `set -ex
go() {
	case "$1 $2" in
	"run ./cmd/netsim") shift 2; netsim "$@" ;;
	"test ./...") ;;
	*) return 1 ;;
	esac
}
`

func TestTheManualsCommandsRun(t *testing.T) {
	root, pages := manual(t)
	// A build of its own, since the race detector would slow the experiments tenfold.
	bin := t.TempDir()
	built, err := exec.CommandContext(t.Context(), "go", "build", "-o", bin, ".").CombinedOutput()
	require.NoError(t, err, string(built))
	for path, page := range pages {
		var script strings.Builder
		for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(page, -1) {
			script.WriteString(block[1])
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			shell := exec.CommandContext(t.Context(), "sh", "-c", shellPrelude+script.String())
			shell.Dir, shell.Env = t.TempDir(), append(os.Environ(), "PATH="+bin+":"+os.Getenv("PATH"))
			require.NoError(t, os.CopyFS(filepath.Join(shell.Dir, "examples"), os.DirFS(filepath.Join(root, "examples"))))
			require.NoError(t, os.CopyFS(filepath.Join(shell.Dir, "testdata"), os.DirFS(filepath.Join(root, "testdata"))))
			var stderr strings.Builder
			shell.Stderr = &stderr
			assert.NoError(t, shell.Run(), &stderr)
		})
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	_, pages := manual(t)
	for path, page := range pages {
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`).FindAllStringSubmatch(page, -1) {
			_, err := os.Stat(filepath.Join(filepath.Dir(path), link[1]))
			assert.NoError(t, err, path)
		}
	}
}

func TestTheReadmesProgramIsTheExample(t *testing.T) {
	root, pages := manual(t)
	example, err := os.ReadFile(filepath.Join(root, "examples", "smallest-circle", "main.go"))
	require.NoError(t, err)
	code := regexp.MustCompile("(?s)```go\n(.*?)```").FindStringSubmatch(pages[filepath.Join(root, "README.md")])
	require.NotNil(t, code)
	assert.Contains(t, strings.Join(strings.Fields(string(example)), " "), strings.Join(strings.Fields(code[1]), " "))
}

func TestTheExamplesRun(t *testing.T) {
	for name, want := range map[string]string{
		"smallest-circle": "network: centre [3.00 4.00], radius 5.00",
		"observer":        "the radius is from 5.000 to 5.000",
		"rule":            "midpoint: radius 5.000",
		"competition":     "above-mean: radius 5.000",
		"facility":        "limited by Port Vila",
		"generator":       "second side: centre [3.546 2.974], radius 0.3593; the network has 0.3593",
	} {
		output, err := exec.CommandContext(t.Context(), "go", "run", "../../examples/"+name).CombinedOutput()
		require.NoError(t, err, string(output))
		assert.Contains(t, string(output), want)
	}
}
