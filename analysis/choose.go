package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/netsim/netsim/internal/stats"
)

// validateChoice checks the options that say which points are reported.
func (o OutlierOptions) validateChoice() error {
	given := len(slices.DeleteFunc([]float64{o.Threshold, float64(o.Top), o.TopShare}, func(x float64) bool { return x == 0 }))
	switch {
	case !(o.Threshold >= 0 && o.Threshold <= math.MaxFloat64):
		return fmt.Errorf("the threshold is %v; it must be a number above 0", o.Threshold)
	case o.Top < 0:
		return fmt.Errorf("the top %d points cannot be reported; ask for at least 1", o.Top)
	case !(o.TopShare >= 0 && o.TopShare <= 1):
		return fmt.Errorf("the top share is %v; it must be from 0 to 1", o.TopShare)
	case given > 1:
		return errors.New("a threshold, a top number and a top share each choose the outliers; give only one")
	case given > 0 && o.Method == MethodPaper:
		return errors.New("the paper's method reports what it peels, and takes no threshold or top")
	}
	return nil
}

// choose lists the points that the options ask for, the highest score first. Among equal
// scores the earlier point comes first.
func (p *Peeling) choose(options OutlierOptions) {
	n := len(p.Scores)
	p.Threshold = cmp.Or(options.Threshold, p.Threshold)
	// 7% of 100 points is 7, though the product rounds to just over that.
	top := min(cmp.Or(options.Top, int(math.Ceil(options.TopShare*float64(n)*(1-1e-12)))), n)
	isFar := func(i int) bool { return p.Scores[i] > p.Threshold }
	switch {
	case options.Method == MethodPaper:
		peelOf := p.PeelOf()
		isFar = func(i int) bool {
			_, setAside := slices.BinarySearch(p.FarSide, i)
			return setAside || peelOf[i] > 0
		}
	case top > 0:
		least := stats.Quantile(slices.Clone(p.Scores), max(float64(n-top-1)/float64(n), 0))
		isFar = func(i int) bool { return p.Scores[i] >= least }
	}
	for _, i := range indicesWhere(n, isFar) {
		p.Outliers = append(p.Outliers, Outlier{i, p.Scores[i]})
	}
	slices.SortFunc(p.Outliers, func(a, b Outlier) int { return cmp.Or(cmp.Compare(b.Score, a.Score), a.Index-b.Index) })
	if top > 0 {
		p.Outliers = p.Outliers[:top]
	}
}
