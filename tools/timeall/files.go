package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strconv"

	"github.com/paulmach/orb/geojson"
	"golang.org/x/text/encoding/unicode"

	"github.com/netsim/netsim/internal/generate"
	reader "github.com/netsim/netsim/pointio"
)

// lines writes a file with a line for each point of the plane.
func (in *input) lines(head, tail string, line func(i int, x, y float64) string) []byte {
	data := []byte(head)
	for i := range in.n {
		data = append(data, line(i, in.points.At(i)[0], in.points.At(i)[1])...)
	}
	if tail != "" {
		data = append(bytes.TrimSuffix(data, []byte(",\n")), tail...)
	}
	return data
}

// format is a kind of input file.
type format struct {
	name, head, line, tail string // the line takes x, y and the row
	encode                 func([]byte) ([]byte, error)
	peer                   peer
}

func formats() []format {
	const pair, object = "%[1]v,%[2]v\n", `{"x":%[1]v,"y":%[2]v}`
	const feature = `{"type":"Feature","properties":{"name":"p%[3]d"},"geometry":{"type":"Point","coordinates":[%[1]v,%[2]v]}},` + "\n"
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	return []format{
		{name: "csv", head: "x,y\n", line: pair, peer: csvPeer(',')},
		{name: "quoted.csv", head: "x,y,name\r\n", line: "%v,%v,\"Smith, \"\"J\"\" %d\"\r\n", peer: csvPeer(',')},
		{name: "tsv", head: "x\ty\n", line: "%[1]v\t%[2]v\n", peer: csvPeer('\t')},
		{name: "txt", line: "%.18[1]e %.18[2]e\n", peer: peer{"strings.Fields", readFields}},
		{name: "comma.csv", head: "x;y\n", line: "%[1]v;%[2]v\n", encode: swap(".", ","), peer: after(swap(",", "."), csvPeer(';'))},
		{name: "utf16.csv", head: "x,y\n", line: pair, encode: utf16.NewEncoder().Bytes, peer: after(utf16.NewDecoder().Bytes, csvPeer(','))},
		{name: "csv.gz", head: "x,y\n", line: pair, encode: compress, peer: after(decompress, csvPeer(','))},
		{name: "json", head: "[", line: "[%[1]v,%[2]v],\n", tail: "]", peer: peer{"encoding/json", readJSON[[][2]float64]}},
		{name: "jsonl", line: object + "\n", peer: peer{"encoding/json", readJSON[struct{ X, Y float64 }]}},
		{name: "geojson", head: `{"type":"FeatureCollection","features":[`, line: feature, tail: "]}", peer: peer{"paulmach/orb", readJSON[geojson.FeatureCollection]}},
		{name: "obj", line: "v %[1]v %[2]v 0.5\n", peer: peer{"strings.Fields", readFields}},
	}
}

func fileTasks() (tasks []task) {
	for _, f := range formats() {
		tasks = append(tasks, inPlane("read/"+f.name, func(in *input) (_ trial, err error) {
			data := in.lines(f.head, f.tail, func(i int, x, y float64) string { return fmt.Sprintf(f.line, x, y, i) })
			if f.encode != nil {
				data, err = f.encode(data)
			}
			err = errors.Join(err, in.write("points."+f.name, data))
			return read(in, peerOf(in.path, f.peer)), err
		}))
	}
	return append(tasks, inPlane("read/npy", func(in *input) (trial, error) { return read(in, readBytes(in.path)), nil }),
		gen("points", nil), gen("csv", func(dst []byte, x float64) []byte { return strconv.AppendFloat(dst, x, 'f', -1, 64) }),
		gen("npy", func(dst []byte, x float64) []byte { return binary.LittleEndian.AppendUint64(dst, math.Float64bits(x)) }))
}

func read(in *input, peer floor) trial {
	return trial{floor: peer, reads: true, args: in.args("solve"), call: func() error {
		table, err := reader.ReadFile(in.ctx, in.path, reader.Options{})
		if err == nil && table.Len() != in.n {
			return fmt.Errorf("it read %d points", table.Len())
		}
		return err
	}}
}

// gen times netsim gen to a file or, with no encoding, generating points in memory.
func gen(name string, encode func([]byte, float64) []byte) task {
	const dim = 3
	t := task{name: "gen/" + name, usual: usualSize, commandOnly: encode != nil, goOnly: encode == nil}
	t.prepare = func(in *input) (trial, error) {
		path, random := in.file("generated."+name), rand.New(rand.NewPCG(in.seed, 0))
		return trial{
			args: []string{"gen", "--n", fmt.Sprint(in.n), "--dim", fmt.Sprint(dim), "-o", path},
			call: func() error {
				return ignoreResult(generate.Spec{N: in.n, Dim: dim, Shape: "ball", Seed: in.seed}.Points())
			},
			floor: floor{name: "drawing and writing the numbers", work: func() error {
				var data []byte
				for range in.n * dim {
					if x := random.NormFloat64(); encode != nil {
						data = encode(data, x)
					}
				}
				if encode == nil {
					return nil
				}
				return os.WriteFile(path, data, 0o644)
			}},
		}, nil
	}
	return t
}
