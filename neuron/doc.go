// Package neuron holds the three kinds of neuron in Datta and Parui's network
// (their Fig. 5). Each is a goroutine that wakes once a cycle, on the clock's tick.
//
//   - [Bottom] i measures the distance from W to point i.
//   - [Middle] i finds the rank of that distance with hard limiters (Fig. 6). The
//     one with the top rank has the farthest point, Eq. (3), and sends it on.
//   - [Top] moves W toward that point by its rule, which is Eq. (4) in package learn.
//
// The rest is for experiments: a [Defect] spoils what a bottom neuron reports, and a
// [Competitor] takes a middle neuron's place in some other [Competition].
//
// Package layer makes the neurons, and wires their channels.
package neuron
