// Package scene computes the geometry of pictures, for the plots and the page alike.
package scene

import (
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/solver"
)

// Subject is the points that a picture is of. Its text is the user's.
type Subject struct {
	Name    string // of the file, or of the generated shape
	Points  geom.Points
	Options solver.Options
	Columns []string           // a name for each coordinate
	Label   func(i int) string // of point i, or ""; may be nil
	Row     func(i int) int    // of point i in the file, from 1; nil means i+1
}

// Run is a finished run of the network, or of the sequential solver.
type Run struct {
	Subject
	Config network.Config       // with no observer
	Cycles []solver.UpdateEvent // as a Recorder kept them
	Result network.Result
	Exact  geom.Ball
}
