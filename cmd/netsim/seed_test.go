package main

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSeedZeroIsASeedOfItsOwn(t *testing.T) {
	for command, key := range map[string]string{"estimate --trials 3": `"table"`, "run - --cycles 1 --trace": `"w"`} {
		firstValue := func(seed string) string {
			var stdout bytes.Buffer
			args := strings.Fields(command + " --json --seed " + seed)
			require.Zero(t, execute(t.Context(), args, strings.NewReader("x,y\n0,0\n6,1\n3,9\n"), &stdout, io.Discard))
			_, rest, found := strings.Cut(stdout.String(), key)
			require.True(t, found)
			value, _, _ := strings.Cut(rest, "]")
			return value
		}
		assert.NotEqual(t, firstValue("0"), firstValue("1"), command)
	}
}
