package demo

import (
	"bytes"
	"compress/gzip"
	"context"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// builtSite is the static site's files. Building takes seconds, so the tests share one.
var builtSite = sync.OnceValues(func() (fstest.MapFS, error) {
	folder, err := os.MkdirTemp("", "netsim-site")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	if err := BuildSite(context.Background(), folder); err != nil {
		return nil, err
	}
	files := fstest.MapFS{}
	return files, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = new(fstest.MapFile)
			files[name].Data, err = os.ReadFile(filepath.Join(folder, name))
		}
		return err
	})
})

// startSite serves the static site as a plain host would, under a sub-path.
func startSite(t testing.TB) string {
	files, err := builtSite()
	require.NoError(t, err)
	host := httptest.NewServer(http.StripPrefix("/~lecturer/week 3", http.FileServerFS(files)))
	t.Cleanup(host.Close)
	return host.URL + "/~lecturer/week%203/"
}

func TestTheSiteForBrowsersIsSmall(t *testing.T) {
	files, err := builtSite()
	require.NoError(t, err)
	var all bytes.Buffer
	for _, file := range files {
		packer := gzip.NewWriter(&all)
		_, _ = packer.Write(file.Data) // Close reports
		require.NoError(t, packer.Close())
	}
	t.Logf("the static site takes %d bytes compressed", all.Len())
	assert.LessOrEqual(t, all.Len(), 3_000_000)
}

// testHeavyFormats offers the static site the files that it cannot read.
func testHeavyFormats(t *testing.T, p *tab) {
	p.open("#lesson=contacts&cycle=1")
	for name, want := range map[string]string{"a.xlsx": "Excel workbook.*CSV", "list.parquet": "Parquet file"} {
		file, err := filepath.Abs("../../pointio/testdata/written/" + name)
		require.NoError(t, err)
		p.do(chromedp.SetUploadFiles(chromedp.ID("file"), []string{file}))
		p.until(`$("reading").open`)
		assert.Regexp(t, want, p.text("reading-fault"))
		assert.False(t, evaluate[bool](p, `$("sheet").checkVisibility()`))
		p.click("reading-cancel")
	}
	assert.Len(t, p.points(), 5)
}

// testSameFigures opens each lesson on the static site and on a server.
func testSameFigures(t *testing.T, p *tab, server string) {
	figures := func() map[string]string {
		p.open("")
		all := map[string]string{}
		for _, id := range p.lessons() {
			p.follow("lesson=" + id + "&cycle=60")
			all[id] = p.text("readout") + p.text("narration")
		}
		assert.Empty(t, evaluate[[]string](p, `performance.getEntriesByType("resource").map(({ name }) => name).filter((name) => !name.startsWith(%q))`, p.home))
		return all
	}
	static := figures()
	p.home = server
	assert.Equal(t, figures(), static)
}
