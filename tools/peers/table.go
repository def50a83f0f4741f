package main

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/netsim/netsim/internal/bench/measure"
)

// agreement is how far a peer's radius may be from netsim's, relative.
const agreement = 1e-9

// table prints each row as soon as it is measured.
type table struct {
	out   io.Writer
	limit time.Duration

	compared    int // rows on which a peer finished
	difference  float64
	disagreeing []string
}

func (t *table) begin(d driver, seeds int) {
	fmt.Fprintf(t.out, "%v; %s. Medians over %d seeds.\n", measure.ThisMachine(), d.compiler, seeds)
	fmt.Fprintf(t.out, "The peers use one core. netsim's figures are for %d cores, and in brackets for one.\n\n", runtime.GOMAXPROCS(0))
	t.line("Input", "Gärtner's Miniball", "CGAL", "netsim", "Times faster than the faster peer", "One pass", "netsim, in passes")
	t.line("---", "--:", "--:", "--:", "--:", "--:", "--:")
}

func (t *table) add(c *contest) {
	cgal, lead := t.fastest(c.cgal), t.fastest(c.peers())
	class, bound := "", ""
	if cgal.name == "Min_circle_2" {
		class = " †"
	}
	if lead.tooSlow {
		bound = "over "
	} else {
		t.compared++
	}
	t.line(c.name, t.peer(c.miniball), t.peer(cgal)+class,
		both(func(i int) string { return measure.Duration(c.exact[i].median()) }),
		bound+both(func(i int) string { return measure.Figure(t.seconds(lead) / c.exact[i].median()) }),
		both(func(i int) string { return measure.Duration(c.pass[i].median()) }),
		both(func(i int) string { return measure.Figure(c.exact[i].median() / c.pass[i].median()) }))

	t.difference = max(t.difference, c.difference)
	if !(c.difference <= agreement) { // or is NaN
		t.disagreeing = append(t.disagreeing, fmt.Sprintf("%s (by %.1e)", c.name, c.difference))
	}
}

func (t *table) end() error {
	fmt.Fprintln(t.out, "\nCGAL's time is that of its faster class: `Min_circle_2` at †, and otherwise `Min_sphere_of_spheres_d`.")
	fmt.Fprintln(t.out, "A pass is one vectorised search for the farthest point.")
	if len(t.disagreeing) > 0 {
		return fmt.Errorf("a peer's radius differs from netsim's on %s", strings.Join(t.disagreeing, "; "))
	}
	if t.compared > 0 {
		fmt.Fprintf(t.out, "Every radius that a peer found is within %.1e of netsim's, relative.\n", t.difference)
	}
	return nil
}

// seconds returns a peer's time, or the limit that it passed.
func (t *table) seconds(e *entrant) float64 {
	if e.tooSlow {
		return t.limit.Seconds()
	}
	return e.median()
}

func (t *table) fastest(peers []*entrant) *entrant {
	return slices.MinFunc(peers, func(a, b *entrant) int { return cmp.Compare(t.seconds(a), t.seconds(b)) })
}

func (t *table) peer(e *entrant) string {
	if e.tooSlow {
		return fmt.Sprintf("over %g s", t.limit.Seconds())
	}
	return measure.Duration(e.median())
}

func (t *table) line(cells ...string) { fmt.Fprintf(t.out, "| %s |\n", strings.Join(cells, " | ")) }

// both writes a figure for all cores, and for one.
func both(figure func(i int) string) string { return figure(0) + " (" + figure(1) + ")" }
