// Command generator finds both balls of a divergence that netsim does not have: that
// of F(x) = -Σ √x, which is related to the Hellinger distance.
package main

import (
	"context"
	"fmt"
	"log"
	"math"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

func squareRoots() geom.Generator {
	return geom.Generator{
		Name: "square-root",
		F: func(x []float64) (sum float64) {
			for _, value := range x {
				sum -= math.Sqrt(value)
			}
			return sum
		},
		Gradient: func(dst, x []float64) {
			for j, value := range x {
				dst[j] = -0.5 / math.Sqrt(value)
			}
		},
		InverseGradient: func(dst, y []float64) {
			for j, slope := range y {
				if dst[j] = 0.25 / (slope * slope); slope >= 0 {
					dst[j] = math.NaN() // no point has this gradient
				}
			}
		},
	}
}

func main() {
	ctx := context.Background()
	points, err := geom.NewPoints(2, []float64{1, 1, 9, 2, 3, 8, 4, 4})
	if err != nil {
		log.Fatal(err)
	}
	for _, side := range []geom.Side{geom.First, geom.Second} {
		ball, err := solver.Exact(ctx, points, solver.Options{Divergence: squareRoots(), Side: side})
		if err != nil {
			log.Fatal(err)
		}
		result, err := network.Run(ctx, points, network.Config{Settings: solver.Settings{Divergence: squareRoots(), Side: side}})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s side: centre %.3f, radius %.4f; the network has %.4f after %d cycles\n",
			side, ball.Center, ball.Radius, result.Radius, result.Cycles)
	}
}
