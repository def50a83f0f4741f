//go:build pointio_lite

package pointio

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestHeavyFormatsAreNamed(t *testing.T) {
	for file, want := range map[string]string{"a.xlsx": "this is an Excel workbook", "list.parquet": "this is a Parquet file"} {
		_, err := ReadFile(t.Context(), "testdata/written/"+file, Options{})
		assert.ErrorContains(t, err, want)
	}
}
