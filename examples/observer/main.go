// Command observer steps the network by hand, and prints what each layer does.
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
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	points, err := geom.NewPoints(2, []float64{0, 0, 6, 0, 3, 9, 4, 4, 1, 5})
	if err != nil {
		return err
	}
	var config network.Config
	config.Rule = solver.Corrective
	config.Observer = network.Observer{
		OnDistance: func(e network.DistanceEvent) error {
			_, err := fmt.Printf("cycle %d\n  bottom: distances %.2f\n", e.Cycle, e.Distances)
			return err
		},
		OnRank: func(e network.RankEvent) error {
			_, err := fmt.Printf("  middle: ranks %v\n", e.Ranks)
			return err
		},
		OnUpdate: func(e network.UpdateEvent) error {
			_, err := fmt.Printf("  top:    point %d moves W to %.2f; the radius is from %.3f to %.3f\n", e.Winner, e.Next, e.LowerBound, e.Radius)
			return err
		},
	}
	net, err := network.New(ctx, points, config)
	if err != nil {
		return err
	}
	defer net.Close()
	for net.Stopped() == solver.Running {
		if err := net.Step(ctx); err != nil {
			return err
		}
	}
	return nil
}
