package demo

import (
	"bytes"
	"compress/gzip"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// startSite builds the static site, and serves it as a plain host would, under a sub-path.
func startSite(t testing.TB) string {
	folder := t.TempDir()
	require.NoError(t, BuildSite(t.Context(), folder))
	assert.LessOrEqual(t, compressedSize(t, os.DirFS(folder)), 3_000_000)
	host := httptest.NewServer(http.StripPrefix("/~lecturer/week 3", http.FileServer(http.Dir(folder))))
	t.Cleanup(host.Close)
	return host.URL + "/~lecturer/week%203/"
}

// compressedSize is the sum of the files' sizes, each with gzip.
func compressedSize(t testing.TB, files fs.FS) int {
	var all bytes.Buffer
	require.NoError(t, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		require.NoError(t, err)
		packer := gzip.NewWriter(&all)
		_, _ = packer.Write(content) // Close reports
		return packer.Close()
	}))
	t.Logf("the static site takes %d bytes compressed", all.Len())
	return all.Len()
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
