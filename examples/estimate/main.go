// Estimate locates a transmitter, and its range, from the places where it was heard.
//
//	go run ./examples/estimate
package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/rand/v2"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/geom"
)

// The truth, in kilometres, which the estimate does not see.
const trueX, trueY, trueRange = 40.0, 25.0, 12.0

// heard scatters receivers over a square, and returns the first n that are in range.
func heard(n int) (geom.Points, error) {
	random := rand.New(rand.NewPCG(1, 2))
	var coords []float64
	for len(coords) < 2*n {
		if x, y := 100*random.Float64(), 100*random.Float64(); math.Hypot(x-trueX, y-trueY) <= trueRange {
			coords = append(coords, x, y)
		}
	}
	return geom.NewPoints(2, coords)
}

func main() {
	fmt.Printf("the transmitter is at [%v %v], with a range of %v\n", trueX, trueY, trueRange)
	for _, n := range []int{10, 100, 1000} {
		points, err := heard(n)
		if err != nil {
			log.Fatal(err)
		}
		e, err := analysis.EstimateBall(context.Background(), points, analysis.EstimateOptions{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%4d receivers: within %.2f of %.2f, range %.2f (%.2f to %.2f), looks uniform: %t\n",
			n, e.CenterError, e.Ball.Center, e.Radius, e.Low, e.High, e.Uniformity.Plausible())
	}
}
