// Package metric is the arithmetic behind package geom, with the parts of it that only
// netsim's own solvers and pictures need. The types geom.Points, geom.Space and
// geom.Measure convert to [Points], [Space] and [Ruler], at no cost:
//
//	(*metric.Space)(space).Offset(step, from, to)
//
// A Space computes in working coordinates. Euclidean data is translated to its first
// point and scaled by a power of two, so that neither an offset nor an extreme scale
// costs digits, and its working distance is the squared one. Such a space is flat.
// Mahalanobis data, places and directions are first embedded in a flat space. The
// other divergences are curved, and work on the points as they are.
package metric
