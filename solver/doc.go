// Package solver finds smallest enclosing balls, with no neurons.
//
//   - [Exact] is the one to use on data: exact, fast, and for any dimension.
//   - [Sequential] is Datta and Parui's algorithm as a plain loop.
//   - [Welzl] is an independent oracle for low dimensions.
//
// A [Learner] holds the update rules, the bounds and the stop rules. Sequential
// and the network's top neuron share it, which is why their traces are equal.
package solver
