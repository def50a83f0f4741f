// Command competition gives the middle layer a competition that netsim does not have:
// in each step, every neuron that is below the mean of the active ones drops out.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/layer"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/neuron"
)

type aboveMean struct{}

func (aboveMean) String() string { return "above-mean" }

func (aboveMean) Step(c neuron.Contest) (float64, neuron.Verdict) {
	own, lead, ahead, behind := c.Activities[c.Place], 0.0, 0, 0
	for peer, activity := range c.Activities {
		if activity < 0 || peer == c.Place {
			continue // that one has dropped out, or is dead
		}
		if lead += own - activity; c.Precedes(peer) {
			behind++
		} else {
			ahead++
		}
	}
	switch {
	case own < 0 || ahead > 0 && lead <= 0: // of equals, only the first stays
		return -1, neuron.Lost
	case ahead+behind == 0:
		return own, neuron.Won
	}
	return own, neuron.Undecided
}

func main() {
	points, err := geom.NewPoints(2, []float64{0, 0, 6, 0, 3, 9, 4, 4, 1, 5})
	if err != nil {
		log.Fatal(err)
	}
	for _, competition := range []neuron.Competition{neuron.RankNet{}, layer.MaxNet{}, aboveMean{}} {
		var config network.Config
		config.Competition = competition
		result, err := network.Run(context.Background(), points, config)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v: radius %.3f, %d steps in %d cycles\n", competition, result.Radius, result.Steps, result.Cycles)
	}
}
