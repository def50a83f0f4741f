// Package gis writes balls as GeoJSON.
//
// A ball's outline holds the whole of it. On the Earth that is so whether its edges
// are read as great circles, or as straight lines of longitude and latitude.
package gis

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
)

// An outline has steps corners, and lies outside its ball by margin times the radius.
// An edge between two corners cuts in by 0.38 of that.
const margin, steps = 2e-4, 256

// Check reports a subject whose balls are not shapes on a map.
func Check(subject scene.Subject) error {
	if traits := subject.Traits(); traits.OnEarth() || traits.Euclidean() && subject.Points.Dim() == 2 {
		return nil
	}
	return errors.New("GeoJSON needs longitude and latitude, or two coordinates and the euclidean distance")
}

// WriteBall writes one ball. Each feature's "role" is "outline", "center" or "site"
// (a limiting site, with its "row" and "label"). crs names the coordinates' system, or is "".
func WriteBall(w io.Writer, subject scene.Subject, crs string, ball geom.Ball) error {
	position := func(p []float64) geometry {
		if subject.Traits().OnEarth() {
			return geometry{"Point", orb.Point{wrap(p[0]), p[1]}}
		}
		return geometry{"Point", p}
	}
	return write(w, subject, crs, 2+len(ball.Support), func(k int) (geometry, any) {
		switch k {
		case 0: // first, so that viewers draw the points over it
			return outline(subject, ball, false), map[string]any{"role": "outline", "radius": ball.Radius}
		case 1:
			return position(ball.Center), map[string]any{"role": "center", "radius": ball.Radius}
		}
		i := ball.Support[k-2]
		return position(subject.Points.At(i)), map[string]any{"role": "site", "row": subject.RowOf(i), "label": subject.LabelOf(i)}
	})
}

// WriteLayer writes a feature for each ball. As a shapefile demands, they are all of one
// type, and no property's name is longer than ten letters.
func WriteLayer(w io.Writer, subject scene.Subject, crs string, groups []scene.Group) error {
	type properties struct {
		Ball   int     `json:"ball"`
		Name   string  `json:"name,omitempty"`
		N      int     `json:"n"`
		Radius float64 `json:"radius"`
		X      float64 `json:"center_x"`
		Y      float64 `json:"center_y"`
	}
	multi := subject.Traits().OnEarth() && slices.ContainsFunc(groups, mayBeCut)
	return write(w, subject, crs, len(groups), func(k int) (geometry, any) {
		g := groups[k]
		return outline(subject, g.Ball, multi), properties{k + 1, g.Name, len(g.Members), g.Ball.Radius, g.Ball.Center[0], g.Ball.Center[1]}
	})
}

// mayBeCut reports whether a cap comes near a pole or the antimeridian.
func mayBeCut(g scene.Group) bool {
	reach := (1.001*g.Ball.Radius + 1) / geom.EarthRadius / degree
	highest := math.Abs(g.Ball.Center[1]) + reach
	return highest >= 90 || math.Abs(wrap(g.Ball.Center[0]))+reach/math.Cos(highest*degree) >= 180
}

type geometry struct {
	Type        string `json:"type"`
	Coordinates any    `json:"coordinates"`
}

func outline(subject scene.Subject, ball geom.Ball, multi bool) geometry {
	if subject.Traits().OnEarth() {
		polygons := capPolygons(ball.Center, ball.Radius)
		if multi || len(polygons) > 1 {
			return geometry{"MultiPolygon", polygons}
		}
		return geometry{"Polygon", polygons[0]}
	}
	x, y, radius := ball.Center[0], ball.Center[1], ball.Radius
	if subject.Traits().Unit == geom.SquaredLength {
		radius = math.Sqrt(radius)
	}
	// The ball of one point still needs an area, and corners that rounding leaves apart.
	if radius += max(margin*radius, 1e-10*math.Hypot(x, y)); radius == 0 {
		radius = 1e-10
	}
	ring := make(orb.Ring, steps)
	for i := range ring {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / steps)
		ring[i] = orb.Point{x + radius*cos, y + radius*sin}
	}
	return geometry{"Polygon", orb.Polygon{closed(ring)}}
}

// write writes a FeatureCollection, a feature a line, and holds only one at a time.
func write(w io.Writer, subject scene.Subject, crs string, count int, feature func(k int) (geometry, any)) error {
	if err := Check(subject); err != nil {
		return err
	}
	out := bufio.NewWriter(w) // it keeps its first error
	_, _ = out.WriteString(`{"type":"FeatureCollection",`)
	if name, _ := json.Marshal(crs); crs != "" {
		_, _ = out.WriteString(`"crs":{"type":"name","properties":{"name":` + string(name) + `}},`)
	}
	_, _ = out.WriteString(`"features":[`)
	for k, separator := 0, "\n"; k < count; k, separator = k+1, ",\n" {
		shape, properties := feature(k)
		line, err := json.Marshal(struct {
			Type       string   `json:"type"`
			Properties any      `json:"properties"`
			Geometry   geometry `json:"geometry"`
		}{"Feature", properties, shape})
		if err != nil {
			return err
		}
		if _, err := out.WriteString(separator + string(line)); err != nil {
			return err
		}
	}
	_, _ = out.WriteString("\n]}\n")
	return out.Flush()
}
