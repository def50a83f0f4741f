// Figures redraws Figs. 1-4, 7 and 8 of Datta and Parui (2002), and the Bregman Voronoi
// and Delaunay diagram of Nielsen and Nock's slides (2006), as SVG files in a folder.
// Neither lists its points, so these are seeded random ones.
//
//	go run ./examples/figures FOLDER
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"

	"gonum.org/v1/plot"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/scene"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: figures FOLDER")
	}
	if err := drawAll(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

// drawing draws a figure of some points.
type drawing func(ctx context.Context, s *sheet, points geom.Points) error

func drawAll(ctx context.Context, folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	two, three := withDisk(-9, -4, 9, 4), withDisk(-9, -4, 8, -6, 1, 10)
	stray := withDisk(-29, 8, 21, 24, 21, -21, -14, -25, 32, -3)
	plane := square(-13, 13)
	for _, figure := range []struct {
		name, title string
		coords      []float64
		frame       scene.Box
		draw        drawing
	}{
		{"fig1", "Fig. 1. Two points fix the circle (t = 50)", two, plane, learning(50)},
		{"fig2", "Fig. 2. Three points fix the circle (t = 70)", three, plane, learning(70)},
		{"fig3a", "Fig. 3(a). The centre is a Voronoi vertex", three, plane, smallestCircle},
		{"fig3b", "Fig. 3(b). The centre is on a Voronoi edge", two, plane, smallestCircle},
		{"fig4a", "Fig. 4(a). W closes on the bisector", []float64{-10, -7, 10, -7}, plane, proofCase(true)},
		{"fig4b", "Fig. 4(b). The vertex is outside the triangle", []float64{-9, 1, -2, 6, 9, 1}, plane, proofCase(false)},
		{"fig4c", "Fig. 4(c). The vertex is inside the triangle", []float64{-9, -5, 1, 10, 9, -6}, plane, proofCase(false)},
		{"fig7", "Fig. 7. Valid points (empty) and outliers (solid)", stray, square(-34, 34), outliers},
		{"fig8", "Fig. 8. Successive radii", stray, scene.Box{}, radii},
		{"delaunay-exponential", "Bregman Voronoi and Delaunay: exponential", uniform(-1.5, 1.5), square(-1.7, 1.7), delaunay(geom.Exponential{})},
		{"delaunay-kl", "Bregman Voronoi and Delaunay: kl", uniform(0.05, 1), square(0, 1.05), delaunay(geom.KL{})},
	} {
		points, err := geom.NewPoints(2, figure.coords)
		if err != nil {
			return err
		}
		s, path := &sheet{Plot: plot.New(), frame: figure.frame}, filepath.Join(folder, figure.name+".svg")
		s.Title.Text = figure.title
		if err := errors.Join(figure.draw(ctx, s, points), s.save(path)); err != nil {
			return err
		}
		fmt.Println(path)
	}
	return nil
}

func square(low, high float64) scene.Box {
	return scene.Box{Min: scene.Point{low, low}, Max: scene.Point{high, high}}
}

// withDisk returns the given points, and 60 more in a disk of radius 8.
func withDisk(coords ...float64) []float64 {
	random := rand.New(rand.NewPCG(2002, 1))
	for want := len(coords) + 2*60; len(coords) < want; {
		if x, y := 16*random.Float64()-8, 16*random.Float64()-8; x*x+y*y < 64 {
			coords = append(coords, x, y)
		}
	}
	return coords
}

// uniform returns 16 points in a square.
func uniform(low, high float64) (coords []float64) {
	random := rand.New(rand.NewPCG(2006, 1))
	for range 2 * 16 {
		coords = append(coords, low+(high-low)*random.Float64())
	}
	return coords
}
