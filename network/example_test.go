package network_test

import (
	"context"
	"fmt"
	"log"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

func ExampleRun() {
	points, err := geom.NewPoints(2, []float64{0, 0, 8, 0, 0, 6, 3, 2})
	if err != nil {
		log.Fatal(err)
	}
	result, err := network.Run(context.Background(), points, network.Config{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("centre %.1f, radius %.2f, %d goroutines\n", result.Center, result.Radius, result.Goroutines)
	// Output: centre [4.0 3.0], radius 5.00, 9 goroutines
}

func ExampleNetwork_Step() {
	points, err := geom.NewPoints(2, []float64{0, 0, 3, 4, 6, 0})
	if err != nil {
		log.Fatal(err)
	}
	config := network.Config{Settings: solver.Settings{
		StartAtFirst: true,
		Observer: network.Observer{
			OnDistance: func(e network.DistanceEvent) error {
				_, err := fmt.Printf("cycle %d: W %.1f, distances %.2f", e.Cycle, e.W, e.Distances)
				return err
			},
			OnRank: func(e network.RankEvent) error {
				_, err := fmt.Println(", ranks", e.Ranks)
				return err
			},
		},
	}}
	ctx := context.Background()
	net, err := network.New(ctx, points, config)
	if err != nil {
		log.Fatal(err)
	}
	defer net.Close()
	for range 2 {
		if err := net.Step(ctx); err != nil {
			fmt.Println(err)
		}
	}
	// Output:
	// cycle 1: W [0.0 0.0], distances [0.00 5.00 6.00], ranks [1 2 3]
	// cycle 2: W [4.0 0.0], distances [4.00 4.12 2.00], ranks [2 3 1]
}
