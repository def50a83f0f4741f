package parquet

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestARunLongerThanItsPageIsDamage(t *testing.T) {
	assert.Panics(t, func() { checkRuns([]byte{0xfe, 0xff, 0xff, 0xff, 0x07, 1}, 1, 3) }, "a run of a thousand million levels")
}
