package main

import (
	"slices"
	"strings"
)

// task is a command line, in which SIZE stands for the size.
type task struct {
	name   string
	size   int // the usual one, which the code was not tuned to
	line   string
	points string // flags of netsim gen, for p.npy
	file   file   // in place of p.npy
}

// file is a text file with a row for each point. The row's arguments are x, y, a
// number from 0 to 1, and a number that ten rows share.
type file struct{ name, head, row, tail string }

const many, some, few = 73_000, 7300, 730

// each makes a task for every word, which takes the place of WORD in the model.
func each(words string, model task) (tasks []task) {
	for word := range strings.FieldsSeq(words) {
		t, fill := model, strings.NewReplacer("WORD", word).Replace
		t.name, t.line, t.points = fill(t.name), fill(t.line), fill(t.points)
		tasks = append(tasks, t)
	}
	return tasks
}

func tasks() []task { return slices.Concat(runTasks(), solveTasks(), analysisTasks(), fileTasks()) }

func runTasks() []task {
	const run = "run p.npy --cycles 37 "
	return slices.Concat(
		each("relay central broadcast handoff", task{name: "run/WORD", size: few, line: run + "--barrier WORD"}),
		each("noise=0.01 bits=8 delay=5 loss=0.1 kill=support@9 drift=0.001 centers=5", task{name: "run/WORD", size: few, line: run + "--WORD"}),
		each("mesh bus tree", task{name: "run/WORD", size: 53, line: run + "--wiring WORD"}),
		each("svg gif html", task{name: "run/plot.WORD", size: few, line: run + "--engine sequential --plot run.WORD"}),
		each("csv jsonl", task{name: "run/trace.WORD", size: some, line: "run --n 11 --cycles SIZE --engine sequential --trace-file t.WORD"}),
		[]task{
			{name: "run/maxnet", size: 53, line: run + "--competition maxnet"},
			{name: "run/corrective", size: few, line: "run p.npy --rule corrective"},
			{name: "run/sequential", size: some, line: "run p.npy --engine sequential"},
			{name: "sweep/seeds", size: 73, line: "sweep --n 730 --seeds 1-SIZE"},
			{name: "sweep/noise", size: few, line: "sweep --n SIZE --noise 0,0.01 --cycles 370 --plot sweep.svg"},
			{name: "bench", size: few, line: "bench --n SIZE --count 1 --time 1ms --samples s.csv --plot bench.svg"},
		})
}

func solveTasks() []task {
	table := file{name: "t.csv", head: "x,y,r,group\n", row: "%v,%v,%v,g%d\n"}
	return slices.Concat(
		each("ball sphere clusters lattice", task{name: "solve/WORD", size: many, line: "solve p.npy", points: "--dim 3 --shape WORD"}),
		each("mahalanobis kl kl-simplex itakura-saito exponential logistic cosine",
			task{name: "solve/WORD", size: many, line: "solve p.npy --divergence WORD", points: "--dim 7 --divergence WORD"}),
		each("svg png pdf", task{name: "solve/plot.WORD", size: many, line: "solve p.npy --plot ball.WORD"}),
		each("7 190", task{name: "solve/centers=WORD", size: some, line: "solve p.npy --centers WORD --assign a.csv", points: "--shape clusters"}),
		[]task{
			{name: "solve/dim=211", size: few, line: "solve p.npy", points: "--dim 211 --shape sphere"},
			{name: "solve/minavg", size: many, line: "solve p.npy --objective minavg", points: "--shape clusters"},
			{name: "solve/places", size: many, line: "solve p.npy --geo lonlat"},
			{name: "solve/balls", size: many, line: "solve t.csv --radius-column r", file: table},
			{name: "solve/group-by", size: many, line: "solve t.csv --group-by group", file: table},
			{name: "solve/each", size: some, line: "solve t.geojson --each", file: features(`"LineString","coordinates":[[%v,%v],[0,%v]]`)},
			{name: "score", size: many, line: "score ball.json p.npy"},
		})
}

func analysisTasks() []task {
	return slices.Concat(
		each("method=robust method=paper divergence=mahalanobis top=1% scores=s.csv plot=o.svg",
			task{name: "outliers/WORD", size: some, line: "outliers p.npy --WORD", points: "--dim 3 --shape gaussian"}),
		[]task{
			{name: "estimate/sample", size: some, line: "estimate p.npy"},
			{name: "estimate/table", size: 37, line: "estimate --trials SIZE"},
		})
}

func features(geometry string) file {
	return file{"t.geojson", `{"type":"FeatureCollection","features":[`,
		`{"type":"Feature","geometry":{"type":` + geometry + `},"properties":{"name":"p%[4]d"}},` + "\n", "]}"}
}

func fileTasks() []task {
	tasks := each("csv npy", task{name: "gen/WORD", size: many, line: "gen --n SIZE -o out.WORD"})
	for _, f := range []file{
		{name: "t.csv", head: "x,y\n", row: "%[1]v,%[2]v\n"},
		{name: "quoted.csv", head: "x,y,name\r\n", row: "%v,%v,\"Smith, \"\"J\"\" %[4]d\"\r\n"},
		{name: "wkt.csv", head: "name,geometry\n", row: "p%[4]d,POINT (%.6[1]fe4 %.6[2]fe4)\n"},
		{name: "t.txt", row: "%.18[1]e %.18[2]e\n"},
		{name: "t.obj", row: "v %[1]v %[2]v %[3]v\n"},
		{name: "t.json", head: "[", row: "[%[1]v,%[2]v],\n", tail: "]"},
		{name: "t.jsonl", row: `{"x":%[1]v,"y":%[2]v}` + "\n"},
		features(`"Point","coordinates":[%v,%v]`),
	} {
		tasks = append(tasks, task{name: "read/" + strings.TrimPrefix(f.name, "t."), size: many, line: "solve " + f.name, file: f})
	}
	return tasks
}
