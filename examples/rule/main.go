// Command rule gives the top neuron a rule that netsim does not have: it steps toward
// the midpoint of the last two winners, so that their pulls partly cancel.
package main

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/network"
)

type midpoint struct{}

func (midpoint) String() string { return "midpoint" }

func (midpoint) Begin(space learn.Space) learn.Update {
	var last, target []float64 // this neuron's memory
	return func(next []float64, lesson learn.Lesson) error {
		if last == nil {
			last, target = slices.Clone(lesson.Winner), slices.Clone(lesson.Winner)
		}
		space.Toward(target, last, lesson.Winner, 0.5)
		space.Toward(next, lesson.W, target, lesson.Rate)
		copy(last, lesson.Winner)
		return nil
	}
}

func main() {
	points, err := geom.NewPoints(2, []float64{0, 0, 6, 0, 3, 9, 4, 4, 1, 5})
	if err != nil {
		log.Fatal(err)
	}
	for _, rule := range []learn.Rule{learn.Paper{}, midpoint{}} {
		var config network.Config
		config.Rule = rule
		result, err := network.Run(context.Background(), points, config)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v: radius %.3f after %d cycles\n", rule, result.Radius, result.Cycles)
	}
}
