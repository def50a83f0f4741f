// Package geom holds points, divergences and balls.
//
// [NewPoints] checks coordinates, a [Divergence] and its [Side] say how far a point is
// from a centre, and packages solver and network find the smallest [Ball]. [TraitsOf]
// tells what a divergence can do.
//
// A [Space] is for those who write a part of the network, such as a learning rule. It
// binds a divergence to the points, so that no neuron needs to know which is in use.
package geom
