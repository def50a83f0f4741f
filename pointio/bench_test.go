package pointio

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func BenchmarkRead(b *testing.B) {
	const n = 200_000
	rng := rand.New(rand.NewPCG(1, 2))
	// rows fills a format whose arguments are x, y, a row number and a group.
	rows := func(n int, format string) string {
		return lines(n, func(i int) string { return fmt.Sprintf(format, rng.NormFloat64(), rng.NormFloat64(), i, i%100_000) })
	}
	const feature = `{"type":"Feature","properties":{"name":"p%[3]d"},"geometry":{"type":"Point","coordinates":[%.6[1]f,%.6[2]f]}},` + "\n"
	for _, c := range []struct {
		name string
		text func() string
		opts Options
	}{
		{"ten-lines", func() string { return "x,y\n" + rows(10, "%[1]v,%[2]v\n") }, Options{}},
		{"csv-17-digits", func() string { return rows(5*n, "%.17[1]g,%.17[2]g\n") }, Options{}},
		{"csv-short", func() string { return rows(5*n, "%.3[1]f,%.3[2]f\n") }, Options{}},
		{"csv-1e4x153", func() string { return lines(10_000, func(int) string { return rows(152, "%[1]v,") + "1\n" }) }, Options{}},
		{"csv-quoted-names", func() string { return "name,x,y\n" + rows(n, "\"Site, %[3]d\",%.6[1]f,%.6[2]f\n") }, Options{}},
		{"csv-1e5-groups", func() string { return "g,x,y\n" + rows(5*n, "g%[4]d,%.6[1]f,%.6[2]f\n") }, Options{GroupBy: "g"}},
		{"csv-gzip", func() string { return zipped(rows(n, "%[1]v,%[2]v\n")) }, Options{}},
		{"json", func() string { return "[" + rows(n, "[%[1]v,%[2]v],") + "[0,0]]" }, Options{}},
		{"json-lines", func() string { return rows(n, `{"name":"p%[3]d","x":%[1]v,"y":%[2]v}`+"\n") }, Options{}},
		{"geojson", func() string { return `{"features":[` + strings.TrimSuffix(rows(n, feature), ",\n") + "]}" }, Options{}},
		{"obj", func() string { return rows(n, "v %.6[1]f %.6[2]f %[3]d\n") }, Options{}},
		{"npy", func() string { return floats("(1000000, 2)", make([]float64, 2_000_000)...) }, Options{}},
	} {
		b.Run(c.name, func(b *testing.B) {
			text := c.text()
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				mustRead(b, text, c.opts)
			}
		})
	}
}
