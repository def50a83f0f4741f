package kernel

import "math"

// Tile is the side of the square that AddOuters works on.
const Tile = 16

// AddOuters adds factor·a'b to the tile at the start of dst, whose rows are stride
// apart. a and b have the same number of rows, at least one, each Tile long.
func AddOuters(dst []float64, stride int, factor float64, a, b []float64) {
	dst, b = dst[:(Tile-1)*stride+Tile], b[:len(a)]
	if !vectorAddOuters(dst, stride, factor, a, b) {
		portableAddOuters(dst, stride, factor, a, b)
	}
}

// portableAddOuters does two rows by four columns at a time, so that the sums stay in registers.
func portableAddOuters(dst []float64, stride int, factor float64, a, b []float64) {
	for i := 0; i < Tile; i += 2 {
		for j := 0; j < Tile; j += 4 {
			var s0, s1, s2, s3, t0, t1, t2, t3 float64
			for k := 0; k <= len(a)-Tile; k += Tile {
				x, y := (*[2]float64)(a[k+i:]), (*[4]float64)(b[k+j:])
				s0, s1, s2, s3 = s0+float64(x[0]*y[0]), s1+float64(x[0]*y[1]), s2+float64(x[0]*y[2]), s3+float64(x[0]*y[3])
				t0, t1, t2, t3 = t0+float64(x[1]*y[0]), t1+float64(x[1]*y[1]), t2+float64(x[1]*y[2]), t3+float64(x[1]*y[3])
			}
			AddScaled(dst[i*stride+j:], factor, []float64{s0, s1, s2, s3})
			AddScaled(dst[(i+1)*stride+j:], factor, []float64{t0, t1, t2, t3})
		}
	}
}

// InverseRoots sets dst[i] to 1/√values[i].
func InverseRoots(dst, values []float64) {
	dst = dst[:len(values)]
	for i := vectorInverseRoots(dst, values); i < len(values); i++ {
		dst[i] = 1 / math.Sqrt(values[i])
	}
}
