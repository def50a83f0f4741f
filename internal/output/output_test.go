package output

import (
	"io"
	"io/fs"
	"os"
	"runtime"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// write puts "new" in each file.
func write(t *testing.T, inUse InUse, paths ...string) error {
	var wanted []Request
	for _, path := range paths {
		wanted = append(wanted, Request{path, path})
	}
	files, err := Create(t.Context(), inUse, wanted...)
	if err != nil {
		return err
	}
	defer files.Discard()
	for _, path := range paths {
		_, err := io.WriteString(files.Writer(path), "new")
		require.NoError(t, err)
	}
	return files.Commit()
}

// contents returns every regular file under the working folder.
func contents(t *testing.T) map[string]string {
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS("."), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(path)
		files[path] = string(data)
		return err
	}))
	return files
}

func TestAFileChangesOnlyWhenCommitted(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("old", []byte("old"), 0o600))
	files, err := Create(t.Context(), InUse{}, Request{"a", "old"}, Request{"b", "fresh"})
	require.NoError(t, err)
	_, err = io.WriteString(files.Writer("a"), "half")
	require.NoError(t, err)
	require.NoError(t, files.Flush())
	assert.NoFileExists(t, "fresh")
	files.Discard()
	assert.Equal(t, map[string]string{"old": "old"}, contents(t))

	require.NoError(t, write(t, InUse{}, "old", "fresh"))
	assert.Equal(t, map[string]string{"old": "new", "fresh": "new"}, contents(t))
}

// inMaze moves to a folder of links, which a reading of the paths' text gets wrong.
func inMaze(t *testing.T) InUse {
	if runtime.GOOS == "windows" {
		t.Skip("it needs links and modes")
	}
	t.Chdir(t.TempDir())
	require.NoError(t, os.MkdirAll("real/deep", 0o755))
	require.NoError(t, os.WriteFile("in", []byte("input"), 0o644))
	require.NoError(t, os.Link("in", "hard"))
	for link, target := range map[string]string{
		"d": "real/deep", "real/deep/up": "../in", "real/deep/back": "../../in", "chain": "d/up", "loop": "loop",
	} {
		require.NoError(t, os.Symlink(target, link))
	}
	return InUse{Paths: []string{"in"}}
}

func TestAnOutputGoesWhereTheSystemSays(t *testing.T) {
	for _, path := range []string{"d/up", "d/../in", "chain"} {
		t.Run(path, func(t *testing.T) {
			require.NoError(t, write(t, inMaze(t), path))
			assert.Equal(t, map[string]string{"in": "input", "hard": "input", "real/in": "new"}, contents(t))
			data, err := os.ReadFile(path)
			require.NoError(t, err)
			assert.Equal(t, "new", string(data))
		})
	}
}

func TestNoOutputOverwritesAnInputOrAnotherOutput(t *testing.T) {
	inUse := inMaze(t)
	for _, paths := range [][]string{
		{"in"}, {"hard"}, {"d/back"}, {"d/../../in"}, {"a", "./a"}, {"d/a", "real/deep/a"}, {"chain", "real/in"}, {"d/../in", "d/up"},
	} {
		assert.ErrorIs(t, write(t, inUse, paths...), ErrInUse, paths)
	}
	for _, path := range []string{"loop", "real", "no/such", "in/a"} {
		assert.ErrorContains(t, write(t, inUse, "a", path), "cannot write "+path)
	}
	assert.NoError(t, write(t, inUse, os.DevNull, "/dev/../dev/null"))
	assert.Equal(t, map[string]string{"in": "input", "hard": "input"}, contents(t))
}

func TestModesSurvive(t *testing.T) {
	inMaze(t)
	for _, mode := range []fs.FileMode{0o600, 0o666} {
		require.NoError(t, os.Chmod("in", mode))
		require.NoError(t, write(t, InUse{}, "d/back"))
		info, err := os.Stat("in")
		require.NoError(t, err)
		assert.Equal(t, mode, info.Mode())
	}
	if os.Geteuid() != 0 { // root may write anything
		require.NoError(t, os.Chmod("in", 0o400))
		assert.ErrorIs(t, write(t, InUse{}, "in"), os.ErrPermission)
	}
}

func TestWindowsHasItsOwnNumbersForAClosedPipe(t *testing.T) {
	for _, number := range []syscall.Errno{109, 232} {
		err := &fs.PathError{Op: "write", Path: "/dev/stdout", Err: number}
		assert.True(t, readerLeft(err, "windows"))
		assert.False(t, readerLeft(err, "linux"))
	}
}
