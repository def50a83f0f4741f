// Package geom holds points, divergences and balls.
//
// A [Space] binds a [Divergence] and its [Side] to a set of [Points]. Neurons and
// solvers see only the Space, so none of them knows which divergence is in use.
//
// A Space computes in working coordinates. Euclidean data is translated to its
// first point and scaled by a power of two, so that neither an offset nor an
// extreme scale costs digits, and its working distance is the squared one.
// Mahalanobis data and places on the Earth are first mapped to Euclidean space.
// The other divergences work on the points as they are.
package geom
