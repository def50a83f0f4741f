package analysis

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"gonum.org/v1/gonum/stat/distuv"
)

func TestTheThresholdTendsToTheNormalQuantile(t *testing.T) {
	for n := 1000.0; n < 1<<30; n *= 1.05 {
		assert.InEpsilon(t, -distuv.UnitNormal.Quantile(falseReportRate/n), improbableScore(n), 0.01, "n = %.0f", n)
	}
}
