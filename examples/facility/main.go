// Command facility places one transmitter, and then two, so that the farthest listener
// is as near as can be. The islands lie on both sides of the antimeridian.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/solver"
)

func main() {
	names := []string{"Suva", "Apia", "Nuku'alofa", "Funafuti", "Port Vila", "Alofi"}
	places, err := geom.NewPoints(2, []float64{ // longitude, latitude
		178.44, -18.14, -171.76, -13.83, -175.20, -21.14, 179.20, -8.52, 168.32, -17.73, -169.92, -19.06,
	})
	if err != nil {
		log.Fatal(err)
	}
	onEarth := solver.Options{Divergence: geom.GreatCircle{}}
	reach, err := solver.Exact(context.Background(), places, onEarth)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("build at longitude %.2f, latitude %.2f, with a range of %.0f km\n", reach.Center[0], reach.Center[1], reach.Radius/1000)
	for _, i := range reach.Support {
		fmt.Println("limited by", names[i])
	}
	fmt.Println("Mata-Utu is in range:", reach.Contains([]float64{-176.18, -13.28}))

	cover, err := solver.Centers(context.Background(), places, 2, solver.CentersOptions{Options: onEarth})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("two transmitters need %.0f km (proved best: %t)\n", cover.Radius/1000, cover.Proved)
	for i, ball := range cover.Assignment {
		fmt.Println(names[i], "listens to transmitter", ball+1)
	}
}
