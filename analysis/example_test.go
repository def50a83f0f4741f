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
	// radius 5.3, removed [56 180 201]
	// radius 3.4, removed [17 153]
}

func ExampleEstimateBall() {
	// Thirty points from a disc of radius 10.
	random := rand.New(rand.NewPCG(1, 1))
	var coords []float64
	for len(coords) < 2*30 {
		if x, y := 20*random.Float64()-10, 20*random.Float64()-10; x*x+y*y <= 100 {
			coords = append(coords, x, y)
		}
	}
	points, err := geom.NewPoints(2, coords)
	if err != nil {
		log.Fatal(err)
	}
	estimate, err := analysis.EstimateBall(context.Background(), points, analysis.EstimateOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("smallest ball %.1f, corrected %.1f, from %.1f to %.1f\n", estimate.Ball.Radius, estimate.Radius, estimate.Low, estimate.High)
	fmt.Println("looks uniform:", estimate.Uniformity.Plausible())
	// Output:
	// smallest ball 9.6, corrected 10.1, from 9.7 to 10.8
	// looks uniform: true
}

func ExampleErrorTable() {
	table, err := analysis.ErrorTable(context.Background(), analysis.TableOptions{Trials: 200})
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range table[:3] {
		fmt.Printf("n = %d: radius error %.0f (the paper has %.0f)\n", row.N, row.Radius.Mean, row.Radius.Paper)
	}
	// Output:
	// n = 5: radius error 20 (the paper has 25)
	// n = 10: radius error 10 (the paper has 12)
	// n = 20: radius error 5 (the paper has 5)
}
