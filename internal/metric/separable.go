package metric

// separable is a form that sums one function of a single number over the coordinates.
type separable struct {
	name, domain string
	low, high    float64 // the ends of the domain, which belong to it
	term         func(a, b float64) float64
	steppers     [2]stepper // by coordinates
	// steepness is the square root of F'', in the basis of the steppers.
	steepness func(x float64) float64
}

// stepper measures and makes steps along one coordinate.
type stepper struct {
	offset func(from, to float64) float64
	shift  func(from, step float64) float64
	mix    func(from, to, share float64) float64 // if nil, a share of the offset
}

func straightStepper() stepper {
	return stepper{
		offset: func(from, to float64) float64 { return to - from },
		shift:  func(from, step float64) float64 { return from + step },
	}
}

func (f *separable) check(point []float64) *PointError {
	for j, x := range point {
		if !(x >= f.low && x <= f.high) {
			return outside(j, x, f.name, f.domain)
		}
	}
	return nil
}

func (f *separable) divergence(a, b []float64) (sum float64) {
	for j, x := range a {
		sum += f.term(x, b[j])
	}
	return sum
}

func (f *separable) offset(in coordinates, dst, from, to []float64) {
	offset := f.steppers[in].offset
	for j := range dst {
		dst[j] = offset(from[j], to[j])
	}
}

func (f *separable) shift(in coordinates, dst, from, step []float64) {
	shift := f.steppers[in].shift
	for j := range dst {
		dst[j] = shift(from[j], step[j])
	}
}

func (f *separable) mix(in coordinates, dst, from, to []float64, share float64) {
	s := &f.steppers[in]
	for j := range dst {
		switch {
		case from[j] == to[j] || share == 0:
			dst[j] = from[j]
		case s.mix != nil:
			dst[j] = s.mix(from[j], to[j], share)
		default:
			dst[j] = s.shift(from[j], share*s.offset(from[j], to[j]))
		}
	}
}

func (f *separable) metric(in coordinates, at []float64) (func(step []float64), error) {
	roots := make([]float64, len(at))
	for j, x := range at {
		roots[j] = f.steepness(x)
	}
	return diagonalMetric(in, roots), nil
}
