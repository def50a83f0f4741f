package demo

import (
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"html/template"
	"io"
	"io/fs"
	"net/http"
	"path/filepath"

	"github.com/netsim/netsim/internal/demo/engine"
	"github.com/netsim/netsim/internal/scene"
)

//go:embed page
var assets embed.FS

// WriteReplay writes one HTML file that replays a run in the demo's page, with no
// server. See [engine.Record] for what it holds, and how long it takes.
func WriteReplay(ctx context.Context, w io.Writer, run scene.Run) error {
	recorded, err := engine.Record(ctx, run)
	if err != nil {
		return err
	}
	b := newBoot("")
	b.Replay = recorded
	return writePage(w, b)
}

// mediaType does not ask the system, which on Windows may call a script plain text.
func mediaType(name string) string {
	switch filepath.Ext(name) {
	case ".js":
		return "text/javascript;charset=utf-8"
	case ".css":
		return "text/css;charset=utf-8"
	}
	return "text/plain;charset=utf-8"
}

// address returns where the page finds a script or a style. A replay has each in a
// data: URL, so that the same modules run from one file.
func (b boot) address(name string) (template.URL, error) {
	if b.Replay == nil {
		return template.URL("./page/" + name), nil
	}
	content, err := assets.ReadFile("page/" + name)
	return template.URL("data:" + mediaType(name) + ";base64," + base64.StdEncoding.EncodeToString(content)), err
}

func (b boot) importMap() ([]byte, error) {
	modules, err := fs.Glob(assets, "page/*.js")
	if err != nil {
		return nil, err
	}
	imports := map[string]template.URL{}
	for _, module := range modules {
		name := filepath.Base(module)
		if imports["netsim/"+name], err = b.address(name); err != nil {
			return nil, err
		}
	}
	return json.Marshal(map[string]any{"imports": imports})
}

// policy lets the page load only its own files, and run only these scripts in line.
func (b boot) policy(inline ...[]byte) string {
	source := "'self'"
	if b.Replay != nil {
		source = "data:"
	}
	policy := "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; connect-src " + source +
		"; style-src " + source + "; script-src " + source + " 'wasm-unsafe-eval'"
	for _, script := range inline {
		sum := sha256.Sum256(script)
		policy += " 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	return policy
}

func writePage(w io.Writer, b boot) error {
	const start = `import "netsim/main.js";`
	importMap, err := b.importMap()
	if err != nil {
		return err
	}
	license, err := assets.ReadFile("page/uplot/uPlot.LICENSE")
	if err != nil {
		return err
	}
	page, err := template.New("index.html").Funcs(template.FuncMap{"address": b.address}).ParseFS(assets, "page/index.html")
	if err != nil {
		return err
	}
	return page.Execute(w, map[string]any{
		"Boot": b, "ImportMap": template.HTML(importMap), "Start": template.JS(start), "License": string(license),
		"Policy": b.policy(importMap, []byte(start)),
	})
}

func servePage(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/html;charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Frame-Options", "SAMEORIGIN")
	_ = writePage(w, newBoot("socket")) // it fails only if the viewer has gone
}

func serveAsset(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", mediaType(r.URL.Path))
	w.Header().Set("Cache-Control", "no-cache")
	http.ServeFileFS(w, r, assets, r.URL.Path)
}
