package metric

import "math"

// Gaussian returns the ruler of normal distributions.
func Gaussian() Ruler {
	r := curved(normals{})
	r.dim = 2
	return r
}

// normals is the form of F = -ln(x - y²)/2 on the moments (x, y) = (m² + s², m),
// whose gradient is (-1/(2s²), m/s²). Each step is taken in the units that make
// its start the standard normal, so that a large mean cannot swamp a small spread.
type normals struct{}

func (normals) check(point []float64) *PointError {
	for j, x := range point {
		if !isFinite(x) || j == 1 && x <= 0 {
			return outside(j, x, "gaussian", "a mean, and a standard deviation > 0")
		}
	}
	return nil
}

func (normals) divergence(a, b []float64) float64 {
	mean, wider := (a[0]-b[0])/b[1], (a[1]-b[1])/b[1]
	return (mean*mean + excess(2*logRatio(a[1], b[1], a[1]-b[1]), wider*(2+wider))) / 2
}

func (normals) offset(in coordinates, dst, from, to []float64) {
	mean, wider := (to[0]-from[0])/from[1], (to[1]-from[1])/from[1]
	extraVariance := wider * (2 + wider)
	if in == pointCoordinates {
		dst[0], dst[1] = mean*mean+extraVariance, mean
		return
	}
	if wider > 1e100 { // the variance may overflow
		dst[0], dst[1] = 0.5, (to[0]-from[0])/to[1]*(from[1]/to[1])
		return
	}
	variance := (to[1] / from[1]) * (to[1] / from[1])
	dst[0], dst[1] = extraVariance/(2*variance), mean/variance
}

func (normals) shift(in coordinates, dst, from, step []float64) {
	mean, variance := step[1], 1+step[0]-step[1]*step[1]
	if in == gradientCoordinates {
		variance = 1 / (1 - 2*step[0])
		mean *= variance
	}
	dst[0], dst[1] = from[0]+mean*from[1], from[1]*math.Sqrt(variance)
}

// mix takes roots before it multiplies, so that no variance need fit in a float64.
func (normals) mix(in coordinates, dst, from, to []float64, share float64) {
	apart := to[0] - from[0]
	if share == 0 || apart == 0 && from[1] == to[1] {
		copy(dst, from)
		return
	}
	kept, given := math.Sqrt(1-share), math.Sqrt(share)
	if in == pointCoordinates {
		dst[0], dst[1] = from[0]+share*apart, math.Hypot(math.Hypot(kept*from[1], given*to[1]), kept*given*apart)
		return
	}
	// Precisions add, and they weigh the means. The sharper end must not be rounded away.
	least := min(from[1], to[1])
	kept, given = kept*(least/from[1]), given*(least/to[1])
	whole := math.Hypot(kept, given)
	if kept, given = kept/whole, given/whole; given < kept {
		dst[0] = from[0] + given*given*apart
	} else {
		dst[0] = to[0] - kept*kept*apart
	}
	dst[1] = least / whole
}

func (normals) metric(in coordinates, _ []float64) (func(step []float64), error) {
	return diagonalMetric(in, []float64{1 / math.Sqrt2, 1}), nil
}
