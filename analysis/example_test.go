package analysis_test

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

// people returns 200 heights in metres and weights in grams, and two mistakes.
func people() geom.Points {
	random := rand.New(rand.NewPCG(1, 1))
	var coords []float64
	for range 200 {
		coords = append(coords, 1.7+0.1*random.NormFloat64(), 70_000+10_000*random.NormFloat64())
	}
	coords = append(coords, 5.9, 72_000, 1.65, 68) // feet; kilograms
	points, err := geom.NewPoints(2, coords)
	if err != nil {
		log.Fatal(err)
	}
	return points
}

func ExampleOutliers() {
	points := people()
	peeling, err := analysis.Outliers(context.Background(), points, analysis.OutlierOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for _, outlier := range peeling.Outliers {
		fmt.Println(outlier.Index, points.At(outlier.Index))
	}
	// Output:
	// 200 [5.9 72000]
	// 201 [1.65 68]
}

func ExampleNetwork() {
	neurons := analysis.Network(network.Config{Settings: solver.Settings{Rule: solver.Corrective}})
	peeling, err := analysis.Outliers(context.Background(), people(), analysis.OutlierOptions{Engine: neurons})
	if err != nil {
		log.Fatal(err)
	}
	for _, peel := range peeling.Peels[:3] {
		fmt.Printf("radius %.1f, removed %v\n", peel.Ball.Radius, peel.Removed)
	}
	// Output:
	// radius 21.3, removed [10 200]
	// radius 5.1, removed [56 180 201]
	// radius 3.3, removed [17 153]
}
