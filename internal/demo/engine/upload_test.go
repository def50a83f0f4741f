package engine

import (
	"bytes"
	"compress/gzip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestUploads(t *testing.T) {
	viewer := connect(t)
	read := func(name, content string) reply {
		return viewer.ask(request{Read: &upload{Name: name, Content: []byte(content), Divergence: "euclidean"}})
	}
	long := strings.Repeat("é", 200)
	got := read("a.csv", "name;x;y\n"+long+";1,5;2\nb;3;4\n").Table
	assert.Equal(t, &table{Points: [][]float64{{1.5, 2}, {3, 4}}, Labels: []string{long[:2*79] + "…", "b"}, Columns: []string{"x", "y"}, Divergence: "euclidean"}, got)
	assert.NotEmpty(t, read("a.csv", "My survey\nx,y\n1,2\n3,4\n").Table.Notes, "a skipped title is owned up to")
	assert.True(t, read("a.csv", "lat,lon\n1,2\n3,4\n").Table.Geo)
	assert.Regexp(t, `bad\.csv.*3.*oops`, read("bad.csv", "x,y\n1,2\n3,oops\n5,6\n").Error)
	assert.Contains(t, read("big.csv", "x,y\n"+strings.Repeat("1,2\n", MaxPoints+1)).Error, "at most 2,000 points")

	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err := packer.Write([]byte("x,y\n1,2\n" + strings.Repeat("\n", 2*MaxFileBytes)))
	require.NoError(t, err)
	require.NoError(t, packer.Close())
	assert.Contains(t, read("big.csv.gz", packed.String()).Error, "limit")
}
