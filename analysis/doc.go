// Package analysis holds two applications of the smallest enclosing ball, from
// section 5 of Datta and Parui (2002), and experiments on the network that finds it.
//
//   - [Outliers] peels contact points off a set, and names the points that lie far out.
//   - [EstimateBall] estimates the ball that a uniform sample was drawn from, and
//     [ErrorTable] measures that estimator as the paper's Table 1 does.
//   - [Sweep] runs many settings of the network over many seeds.
//
// Results are the same on every engine and at any number of cores,
// and the points are never changed.
package analysis
