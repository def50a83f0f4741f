package solver_test

import (
	"context"
	"fmt"
	"log"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/solver"
)

func ExampleExact() {
	points, err := geom.NewPoints(2, []float64{0, 0, 4, 4, 6, 0, 3, 9})
	if err != nil {
		log.Fatal(err)
	}
	ball, err := solver.Exact(context.Background(), points, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("centre %.3f, radius %.3f, support %v\n", ball.Center, ball.Radius, ball.Support)
	fmt.Println(ball.Contains([]float64{7, 5}), ball.Contains([]float64{9, 5}))
	// Output:
	// centre [3.000 4.000], radius 5.000, support [0 2 3]
	// true false
}

func ExampleExact_gaussians() {
	normals, err := geom.NewPoints(2, []float64{0, 1, 2, 1, 1, 3}) // mean, standard deviation
	if err != nil {
		log.Fatal(err)
	}
	for _, objective := range []solver.Objective{solver.MinMax, solver.MinAvg} {
		options := solver.Options{Divergence: geom.Gaussian{}, Side: geom.Second, Objective: objective}
		ball, err := solver.Exact(context.Background(), normals, options)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: centre %.3f, largest divergence %.3f\n", objective, ball.Center, ball.Radius)
	}
	// Output:
	// minmax: centre [1.000 1.785], largest divergence 0.393
	// minavg: centre [1.000 2.082], largest divergence 0.464
}

func ExampleSequential() {
	points, err := geom.NewPoints(2, []float64{0, 0, 4, 4, 6, 0, 3, 9})
	if err != nil {
		log.Fatal(err)
	}
	result, err := solver.Sequential(context.Background(), points, solver.Settings{Rule: solver.Corrective, StartAtFirst: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("radius %.3f after %d cycles\n", result.Radius, result.Cycles)
	// Output: radius 5.000 after 4 cycles
}
