package progress

import (
	"bytes"
	"strings"
	"testing"

	"github.com/creack/pty"
	"github.com/stretchr/testify/require"
)

func TestGapShowsOnlyOnATerminal(t *testing.T) {
	var file bytes.Buffer
	report, done := Gap(&file, "solving")
	report(0.5)
	done()
	require.Empty(t, file.String())

	screen, terminal, err := pty.Open()
	if err != nil {
		t.Skip("no terminal:", err)
	}
	defer screen.Close()
	defer terminal.Close()
	report, done = Gap(terminal, "solving")
	defer done()
	report(3.2e-7)
	shown, buffer := "", make([]byte, 256)
	for !strings.Contains(shown, "solving: gap 3e-07") {
		require.Less(t, len(shown), 2000, shown)
		count, err := screen.Read(buffer)
		require.NoError(t, err)
		shown += string(buffer[:count])
	}
}
