package report

import (
	"strconv"

	"github.com/netsim/netsim/internal/source"
	"github.com/netsim/netsim/internal/text"
	"github.com/netsim/netsim/solver"
)

// exactDigits is what an exact radius is good to.
const exactDigits = 12

func (s *Solution) summarize(out *Summary) {
	data := s.Data
	out.Blank()
	if s.Cover != nil {
		s.summarizeProof(out)
		out.Blank()
		CoverTable(out, data, *s.Cover)
		return
	}
	ball, _ := s.only()
	out.Add("centre", "%s", data.Center(ball, exactDigits))
	if data.Options.Objective == solver.MinAvg {
		out.Add("mean", "%s, the least of any centre", data.Length(ball.LowerBound, exactDigits))
		out.Add("radius", "%s, to the farthest point", data.Length(ball.Radius, exactDigits))
		return
	}
	out.Add("radius", "%s", data.Length(ball.Radius, exactDigits))
	out.Add("lower bound", "%s", data.Length(ball.LowerBound, exactDigits))
	out.Add("support", "%s on the boundary", text.Count(len(ball.Support), "point"))
	rows := [][]string{{"row", "weight", ""}}
	for _, point := range SupportOf(data, ball) {
		rows = append(rows, []string{strconv.Itoa(point.Row), text.Number(point.Weight, 6), text.Plain(point.Label)})
		if point.Label != "" {
			rows[0][2] = "label"
		}
	}
	out.Table(rows)
}

func (s *Solution) summarizeProof(out *Summary) {
	cover := s.Cover
	if len(cover.Balls) < s.centers {
		out.Add("centres", "%s; %s would do no better", text.Count(len(cover.Balls), ""), text.Count(s.centers, ""))
	} else {
		out.Add("centres", "%s", text.Count(s.centers, ""))
	}
	out.Add("radius", "%s", s.Data.Length(cover.Radius, exactDigits))
	out.Add("lower bound", "%s", s.Data.Length(cover.LowerBound, exactDigits))
	if cover.Proved {
		out.Add("proved", "yes: no smaller radius is enough for %s", text.Count(s.centers, "ball"))
		return
	}
	out.Add("proved", "no: the best radius may be up to %s%% smaller; a larger --effort searches further",
		text.Number(100*(1-cover.LowerBound/cover.Radius), 3))
}

// CoverTable adds a line for each ball of a cover.
func CoverTable(out *Summary, data *source.Dataset, cover solver.Cover) {
	const digits = 7
	rows := [][]string{{"ball", "points", "radius", "centre"}}
	if data.OnEarth() {
		rows[0] = []string{"ball", "points", "radius (m)", "longitude", "latitude"}
	}
	abridged := false
	for c, ball := range cover.Balls {
		row := []string{strconv.Itoa(c + 1), text.Count(cover.Sizes[c], "")}
		if data.OnEarth() {
			fixed := func(x float64, places int) string { return strconv.FormatFloat(x, 'f', places, 64) }
			rows = append(rows, append(row, fixed(ball.Radius, 3), fixed(ball.Center[0], 8), fixed(ball.Center[1], 8)))
			continue
		}
		center := data.Center(ball, digits)
		if len(center) > centerRoom {
			center, abridged = "("+text.Number(ball.Center[0], digits)+", "+text.Number(ball.Center[1], digits)+", …)", true
		}
		rows = append(rows, append(row, text.Number(ball.Radius, digits), center))
	}
	out.Table(rows)
	if abridged {
		out.Say("--json has every coordinate.")
	}
}

// centerRoom is what the table's other columns leave of 80. Any one coordinate fits in it.
const centerRoom = 46
