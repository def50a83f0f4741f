// Command smallest-circle finds the circle around some points twice: with the
// network of neurons, and exactly.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

func main() {
	ctx := context.Background()
	points, err := geom.NewPoints(2, []float64{0, 0, 6, 0, 3, 9, 4, 4})
	if err != nil {
		log.Fatal(err)
	}
	result, err := network.Run(ctx, points, network.Config{})
	if err != nil {
		log.Fatal(err)
	}
	ball, err := solver.Exact(ctx, points, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("network: centre %.2f, radius %.2f\n", result.Center, result.Radius)
	fmt.Printf("exact:   centre %.2f, radius %.2f, support %v\n", ball.Center, ball.Radius, ball.Support)
}
