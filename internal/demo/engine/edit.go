package engine

import (
	"context"
	"reflect"
	"slices"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/network"
)

// follow edits the running network into the one that a config describes, and reports
// whether it could. It can if at most one point was added, moved or removed. The result
// is exactly a new network from the same W, so a link reproduces it.
func (s *session) follow(ctx context.Context, points geom.Points, config network.Config) bool {
	before := s.config
	before.Start = config.Start
	// Deaths, drift and further centres outlast a restart, and a new network has none of them.
	lasting := len(config.Kills) > 0 || config.Drift != 0 || config.Centers > 1
	if s.network == nil || config.Start == nil || lasting || !reflect.DeepEqual(before, config) {
		return false
	}
	old := s.painter.subject.Points
	if old.Dim() != points.Dim() {
		return false
	}
	i := 0
	for i < min(old.Len(), points.Len()) && slices.Equal(old.At(i), points.At(i)) {
		i++
	}
	from := func(p geom.Points, i int) []float64 { return p.Coords()[i*p.Dim():] }
	var err error
	switch grown := points.Len() - old.Len(); {
	case grown == 0 && i == old.Len():
	case grown == 1 && i == old.Len():
		err = s.network.Add(ctx, points.At(i))
	case grown == 0 && slices.Equal(from(old, i+1), from(points, i+1)):
		err = s.network.Move(ctx, i, points.At(i))
	case grown == -1 && slices.Equal(from(old, i+1), from(points, i)):
		err = s.network.Remove(ctx, i)
	default:
		return false
	}
	return err == nil && s.network.RestartFrom(ctx, config.Start) == nil
}
