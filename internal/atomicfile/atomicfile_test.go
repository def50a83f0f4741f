package atomicfile_test

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/internal/atomicfile"
)

func TestAFileChangesOnlyWhenCommitted(t *testing.T) {
	for want, commit := range map[string]bool{"old": false, "new": true} {
		folder := t.TempDir()
		path := filepath.Join(folder, "result")
		require.NoError(t, os.WriteFile(path, []byte("old"), 0o600))
		file, err := atomicfile.Create(path)
		require.NoError(t, err)
		_, err = file.WriteString("new")
		require.NoError(t, err)
		require.NoError(t, file.Flush())
		if commit {
			require.NoError(t, file.Commit())
		}
		file.Discard()

		content, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, want, string(content))
		entries, err := os.ReadDir(folder)
		require.NoError(t, err)
		require.Len(t, entries, 1)
		if info, err := entries[0].Info(); assert.NoError(t, err) && runtime.GOOS != "windows" {
			assert.Equal(t, os.FileMode(0o600), info.Mode().Perm())
		}
	}
}

func writeNew(path string) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, "new")
		return err
	})
}

func TestLinksAndModesSurvive(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it needs links and modes")
	}
	link, target := filepath.Join(t.TempDir(), "link"), filepath.Join(t.TempDir(), "target")
	require.NoError(t, os.Symlink(target, link))
	require.NoError(t, writeNew(link))
	require.NoError(t, os.Chmod(target, 0o666))
	require.NoError(t, writeNew(link))
	info, err := os.Lstat(target)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o666), info.Mode())
}

func TestAReadOnlyFileIsNotReplaced(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root may write anything")
	}
	path := filepath.Join(t.TempDir(), "result")
	require.NoError(t, os.WriteFile(path, []byte("old"), 0o400))
	assert.ErrorIs(t, writeNew(path), os.ErrPermission)
}
