package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestArchivesHoldAnExecutableAndNameNoUser(t *testing.T) {
	stage := t.TempDir()
	if err := os.CopyFS(stage, fstest.MapFS{"v1/netsim": {Data: []byte("program")}}); err != nil {
		t.Fatal(err)
	}
	header := must(tar.NewReader(must(gzip.NewReader(bytes.NewReader(must(tarFolder(stage)))))).Next())
	if header.Name != "v1/netsim" || header.Mode != 0o755 || header.Size != 7 || header.Uname != "" {
		t.Errorf("the tar's header is %+v", header)
	}
	archive := must(zipFolder(stage))
	files := must(zip.NewReader(bytes.NewReader(archive), int64(len(archive))))
	if data := must(fs.ReadFile(files, "v1/netsim")); string(data) != "program" {
		t.Errorf("the zip holds %q", data)
	}
}

func TestABadVersionIsRefused(t *testing.T) {
	for _, args := range [][]string{nil, {"1.0.0"}, {"v1.0.0 -X"}, {"v1.0.0", "-targets"}} {
		if release(args, nil) == nil {
			t.Errorf("%q was taken for a version", args)
		}
	}
}

func TestEveryLibraryHasItsLicenceAndFreeTypeItsCredit(t *testing.T) {
	folder := t.TempDir()
	if err := copyDocuments(folder, goFor("linux", "amd64"), "./cmd/netsim"); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"NOTICE": "based in part on the work of the FreeType Team",
		"licenses/github.com/golang/freetype/licenses/ftl.txt": "The FreeType Project",
		"licenses/github.com/spf13/cobra/LICENSE.txt":          "Apache",
	} {
		if data := must(fs.ReadFile(os.DirFS(folder), name)); !strings.Contains(string(data), want) {
			t.Errorf("%s does not say %q", name, want)
		}
	}
}
