// Package solver finds smallest enclosing balls, with no neurons.
//
//   - [Exact] is the one to use on data: exact, fast, and for any dimension.
//   - [Centers] finds the best several balls.
//   - [Sequential] is Datta and Parui's algorithm as a plain loop.
//   - [Welzl] is an independent oracle for low dimensions.
//
// [Settings] describes a run of the paper's algorithm, and a [Monitor] bounds and
// stops it. Sequential and package network share both.
package solver
