package atomicfile_test

import (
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
