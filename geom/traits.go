package geom

// Traits says what a divergence is like, and what it can do.
type Traits struct {
	Unit   Unit
	Domain Domain
	// Dim is the number of columns that it needs, or 0 if any will do.
	Dim int
	// Symmetric says that both sides have the same ball.
	Symmetric bool
	// Separable says that it, or the square of a length, is a sum of one term for each column.
	Separable bool
	// Whitens says that it measures through a matrix, so the columns' units do not matter.
	Whitens bool
	// NeedsFit says that it has no matrix yet, and takes one from the points it is given.
	NeedsFit bool
}

// TraitsOf returns the traits of a divergence, or of [Euclidean] for nil.
func TraitsOf(divergence Divergence) Traits {
	if divergence == nil {
		return Euclidean{}.traits()
	}
	return divergence.traits()
}

// Euclidean reports whether it is the ordinary distance or its square.
func (t Traits) Euclidean() bool { return t.Unit == Length || t.Unit == SquaredLength }

// OnEarth reports whether the points are places.
func (t Traits) OnEarth() bool { return t.Domain == Places }

// Spherical reports whether the balls are caps of a sphere.
func (t Traits) Spherical() bool { return t.Domain == Places || t.Domain == Directions }

// Histograms reports whether the points are bins, some of which may be empty.
func (t Traits) Histograms() bool { return t.Domain == NonNegative || t.Domain == Simplex }

// TakesRadii reports whether the points may be the centres of balls.
func (t Traits) TakesRadii() bool { return t.Unit == Length || t.Unit == Metres }

// Unit is what a distance, and so a radius, is measured in.
type Unit int

// The units.
const (
	Length        Unit = iota // that of the coordinates
	SquaredLength             // its square
	Metres
	Unitless // a divergence's own value
)

// Domain is what the points must be.
type Domain int

// The domains.
const (
	Anywhere      Domain = iota
	NonNegative          // x ≥ 0
	Simplex              // x ≥ 0, with a sum of 1
	Positive             // x > 0
	Exponents            // -700 ≤ x ≤ 700
	Probabilities        // 0 < x < 1
	Normals              // a mean, and a standard deviation > 0
	Places               // longitude and latitude, in degrees
	Directions           // any vector but 0
	Custom               // wherever a [Generator] is finite
)
