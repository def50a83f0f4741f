package demo

import (
	"crypto/rand"
	"embed"
	"encoding/base64"
	"encoding/json"
	"html/template"
	"io"
	"io/fs"
	"net/http"
	"path/filepath"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/scene"
)

//go:embed page
var assets embed.FS

// boot is what the page knows before it asks for anything.
type boot struct {
	Colors      map[string]scene.Color `json:"colors"`
	Shapes      []string               `json:"shapes"`
	Divergences []string               `json:"divergences"`
	Limits      map[string]int         `json:"limits"`
	Replay      *replay                `json:"replay,omitempty"`
}

func newBoot(recorded *replay) boot {
	b := boot{
		Colors: map[string]scene.Color{
			"point": scene.PointColor, "learned": scene.LearnedColor, "exact": scene.ExactColor,
			"contact": scene.ContactColor, "winner": scene.WinnerColor, "bound": scene.BoundColor,
			"average": scene.MinAvgColor, "outlier": scene.OutlierColor, "guide": scene.GuideColor,
		},
		Shapes: generate.Shapes(),
		Limits: map[string]int{"points": maxPoints, "dim": maxDim, "fileBytes": maxFileBytes},
		Replay: recorded,
	}
	for _, divergence := range geom.Divergences() {
		b.Divergences = append(b.Divergences, divergence.String())
	}
	return b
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

// writePage writes the page. A served one links to its scripts and styles. A replay
// has each in a data: URL, so that the same modules run from one file.
func writePage(w io.Writer, recorded *replay) error {
	address := func(name string) (template.URL, error) {
		if recorded == nil {
			return template.URL("./page/" + name), nil
		}
		content, err := assets.ReadFile("page/" + name)
		return template.URL("data:" + mediaType(name) + ";base64," + base64.StdEncoding.EncodeToString(content)), err
	}
	modules, err := fs.Glob(assets, "page/*.js")
	if err != nil {
		return err
	}
	imports := map[string]template.URL{}
	for _, module := range modules {
		name := filepath.Base(module)
		if imports["netsim/"+name], err = address(name); err != nil {
			return err
		}
	}
	importMap, err := json.Marshal(map[string]any{"imports": imports})
	if err != nil {
		return err
	}
	license, err := assets.ReadFile("page/uplot/uPlot.LICENSE")
	if err != nil {
		return err
	}
	page, err := template.New("index.html").Funcs(template.FuncMap{"address": address}).ParseFS(assets, "page/index.html")
	if err != nil {
		return err
	}
	source, nonce := "'self'", rand.Text()
	if recorded != nil {
		source, nonce = "data:", "replay" // the same run gives the same file
	}
	return page.Execute(w, map[string]any{
		"Boot": newBoot(recorded), "ImportMap": template.HTML(importMap), "License": string(license), "Nonce": nonce,
		"Policy": "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; connect-src " + source +
			"; style-src " + source + "; script-src " + source + " 'nonce-" + nonce + "'",
	})
}

func servePage(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/html;charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Frame-Options", "SAMEORIGIN")
	_ = writePage(w, nil) // it fails only if the viewer has gone
}

func serveAsset(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", mediaType(r.URL.Path))
	w.Header().Set("Cache-Control", "no-cache")
	http.ServeFileFS(w, r, assets, r.URL.Path)
}
