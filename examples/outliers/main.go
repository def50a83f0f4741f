// Outliers finds the faulty readings of a weather station, with a network of neurons.
//
//	go run ./examples/outliers
package main

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/netsim/netsim/analysis"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// readings returns made-up temperatures in °C, pressures in pascals and humidities as
// shares of 1. Three have a fault.
func readings() (geom.Points, error) {
	random := rand.New(rand.NewPCG(1, 2))
	var coords []float64
	for range 500 {
		coords = append(coords, 15+3*random.NormFloat64(), 101_300+600*random.NormFloat64(), 0.6+0.08*random.NormFloat64())
	}
	coords[3*40] = 59       // °F
	coords[3*170+1] = 90000 // a blocked tube
	coords[3*333+2] = 0     // a loose wire
	return geom.NewPoints(3, coords)
}

func main() {
	points, err := readings()
	if err != nil {
		log.Fatal(err)
	}
	// Leave the engine out for the exact solver, which is quicker and names the same rows.
	neurons := analysis.Network(network.Config{Settings: solver.Settings{Rule: solver.Corrective}})
	peeling, err := analysis.Outliers(context.Background(), points, analysis.OutlierOptions{Engine: neurons})
	if err != nil {
		log.Fatal(err)
	}
	for k, peel := range peeling.Peels[:5] {
		fmt.Printf("peel %d: radius %.2f, removed %v\n", k+1, peel.Ball.Radius, peel.Removed)
	}
	for _, outlier := range peeling.Outliers {
		fmt.Printf("reading %d scores %.1f: %.1f\n", outlier.Index, outlier.Score, points.At(outlier.Index))
	}
}
