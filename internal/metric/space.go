package metric

import "context"

// Space is a set of points under a ruler. Unless a method says otherwise, its vectors
// are in working coordinates and its distances are working distances. It never
// changes, so many goroutines may use it at once.
type Space struct {
	ruler
	frame     frame     // of a flat space
	input     Points    // as the caller gave them
	source    Points    // the same, after the embedding if there is one
	low, high []float64 // the bounds of the source, in a curved space
	radii     []float64 // of a space of balls
	margin    float64   // taken from each of them, and added to the result
}

// New checks that the points are in the ruler's domain, and returns their space.
func New(ctx context.Context, points Points, ruler Ruler) (*Space, error) {
	s := new(Space)
	if err := s.Reset(ctx, points, ruler); err != nil {
		return nil, err
	}
	return s, nil
}

// Reset is New for a caller who has the memory, and is its only user.
func (s *Space) Reset(ctx context.Context, points Points, ruler Ruler) error {
	if len(points.coords) == 0 {
		return ErrNoPoints
	}
	*s = Space{ruler: ruler, input: points, source: points}
	switch {
	case !s.Flat():
		return s.curve()
	case s.embedding == nil:
		return s.flatten(points)
	}
	if err := s.checkEvery(); err != nil {
		return err
	}
	return s.embed(ctx)
}

// checkEvery returns the fault of the first point that is outside the domain.
func (s *Space) checkEvery() error {
	if _, takesAll := s.embedding.(*whitening); takesAll {
		return nil
	}
	for i := range s.Len() {
		if fault := s.check(s.input.At(i)); fault != nil {
			fault.Row = i
			return fault
		}
	}
	return nil
}

// flatten makes s the Euclidean space of the source points.
func (s *Space) flatten(source Points) error {
	s.source, s.frame = source, newFrame(source.At(0), source.halfExtent)
	if half := source.halfExtent; s.unit == squaredLength && half > 0 {
		switch {
		case !isFinite(half * half):
			return ErrOverflow
		case half*half < 0x1p-1022:
			return ErrUnderflow
		}
	}
	return nil
}

// Input returns the points as the caller gave them.
func (s *Space) Input() Points { return s.input }

// Ruler returns what the space measures with.
func (s *Space) Ruler() Ruler { return s.ruler }

// WithOrigin returns the same flat space, with point i as the origin of its working
// coordinates. They are most precise near their origin.
func (s *Space) WithOrigin(i int) *Space {
	moved := *s
	moved.frame.origin = s.source.At(i)
	return &moved
}

// Len returns the number of points.
func (s *Space) Len() int { return s.input.Len() }

// Dim returns the number of working coordinates.
func (s *Space) Dim() int { return s.source.dim }

// Flat reports whether the working distance is the squared Euclidean one. If so,
// the points lie within about 1 of the origin.
func (s *Space) Flat() bool { return s.curved == nil }

// AllSame reports whether all the points are the same.
func (s *Space) AllSame() bool { return s.source.AllSame() }

// RemotePoint returns a point that is far from the others, and so is a good one to start from.
func (s *Space) RemotePoint() int { return s.source.remote }

// Point sets dst to the working coordinates of point i.
func (s *Space) Point(dst []float64, i int) { s.enter(dst, s.source.At(i)) }

func (s *Space) enter(dst, embedded []float64) {
	if s.Flat() {
		s.frame.enter(dst, embedded)
	} else {
		copy(dst, embedded)
	}
}

func (s *Space) leave(embedded, w []float64) {
	if s.Flat() {
		s.frame.leave(embedded, w)
	} else {
		copy(embedded, w)
	}
}

// Working returns all the points in working coordinates.
func (s *Space) Working() Points {
	if !s.Flat() {
		return s.source
	}
	working := Points{s.Dim(), make([]float64, len(s.source.coords)), s.source.halfExtent * s.frame.scale, s.source.remote}
	for i := range s.Len() {
		s.Point(working.At(i), i)
	}
	return working
}
