package demo

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// BuildSite writes the page into a folder as static files, with the engine compiled to
// WebAssembly. It runs the go command, in a checkout of netsim.
func BuildSite(ctx context.Context, folder string) error {
	files, err := compileEngine(ctx)
	if err != nil {
		return err
	}
	var index bytes.Buffer
	if err := writePage(&index, newBoot("worker")); err != nil {
		return err
	}
	files["index.html"] = index.Bytes()
	err = fs.WalkDir(assets, "page", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && entry.Name() != "index.html" {
			files[name], err = assets.ReadFile(name)
		}
		return err
	})
	if err != nil {
		return err
	}
	for name, content := range files {
		name = filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, content, 0o644)); err != nil {
			return err
		}
	}
	return nil
}

// compileEngine returns the files that page/worker.js loads.
func compileEngine(ctx context.Context) (map[string][]byte, error) {
	scratch, err := os.MkdirTemp("", "netsim-site")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	program := filepath.Join(scratch, "netsim.wasm")
	if _, err := goForWasm(ctx, "build", "-trimpath", "-buildvcs=false", "-tags=pointio_lite", "-ldflags=-s -w", "-o", program,
		"github.com/netsim/netsim/internal/demo/wasm"); err != nil {
		return nil, err
	}
	root, err := goForWasm(ctx, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	wasm, err := os.ReadFile(program)
	if err != nil {
		return nil, err
	}
	loader, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, err
	}
	// Not every host compresses WebAssembly, so the page unpacks it. The name does not
	// end in .gz, which some hosts would unpack first.
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	_, err = packer.Write(wasm)
	err = errors.Join(err, packer.Close())
	return map[string][]byte{"page/engine.bin": packed.Bytes(), "page/wasm_exec.js": loader}, err
}

func goForWasm(ctx context.Context, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "go", args...)
	var complaints strings.Builder
	command.Env, command.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &complaints
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, &complaints)
	}
	return strings.TrimSpace(string(output)), nil
}
