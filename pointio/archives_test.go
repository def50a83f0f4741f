//go:build !pointio_lite

package pointio

import (
	"archive/zip"
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/format"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
)

func written(t *testing.T, name string) string {
	data, err := os.ReadFile(filepath.Join("testdata", "written", name))
	require.NoError(t, err)
	return string(data)
}

func TestFilesFromOtherPrograms(t *testing.T) {
	const triangle = "u,v: a[0 0] b[6 0] c[0 -8]"
	examples := []example{
		{name: "index.parquet", want: triangle + " unused[__index_level_0__]"},
		{name: "types.parquet", want: "price,half,big,neg: 2024-01-02[0 0 4e+09 -3] 2024-01-02[-6 0 4e+09 -3] 2024-01-02[0 8 4e+09 -3]"},
		{name: "list.parquet", opts: Options{Label: "id"}, want: "e.1,e.2,e.3: 1[0 0 1] 2[6 0 1] 3[0 8 1] unused[n]"},
		{name: "ragged.parquet", want: `!row 3: the list "e"`},
		{name: "ragged.parquet", opts: Options{SkipInvalid: true}, want: "e.1,e.2: [0 0] [6 0] [0 8] skipped 2"},
		{name: "struct.parquet", opts: Options{GroupBy: "w"}, want: "p.x,p.y: [0 0] [6 0] [0 8] groups[0 1 2] [1 2 300]"},
		{name: "geo-utm.parquet", want: "geometry.x,geometry.y: a[500080 5.2e+06] a[500080 5.20006e+06] a[500000 5.20006e+06] a[500000 5.2e+06] b[500010 5.20001e+06] unused[ha]"},
		{name: "geo-arrow.parquet", want: "!GeoArrow"},
		{name: "a.xlsx", want: `u,v: #A[0 0] B, "b"[6.0004 0] C[0 8]`},
		{name: "a.xlsx", opts: Options{Sheet: "2", Columns: "v"}, want: `v: #A[0] B, "b"[0] C[8] unused[u]`},
		{name: "a.xlsx", opts: Options{Sheet: "Sums"}, want: "!the sheets are About, Data"},
		{name: "a.xlsx", opts: Options{Columns: "day"}, want: `!line 4 (row 1), column "day"`},
		{name: "pd.xlsx", want: "u,v: a[0 0] b[6 0] c[0 -8] unused[1]"},
		{name: "delta.parquet", opts: Options{Sheet: "1"}, want: "!has no sheets"},
	}
	for _, name := range strings.Fields("c-snappy c-gzip c-brotli c-lz4 v2-zstd v2-none delta") {
		examples = append(examples, example{name: name + ".parquet", want: triangle})
	}
	for k := range examples {
		examples[k].text = written(t, examples[k].name)
	}
	check(t, examples)
	assert.True(t, mustRead(t, zipped(written(t, "geo-ll.parquet")), Options{}).Geo)
}

func TestKeptRowsOpenAgain(t *testing.T) {
	for _, name := range []string{"a.xlsx", "list.parquet", "types.parquet", "geo-utm.parquet", "v2-zstd.parquet"} {
		table := mustRead(t, written(t, name), Options{KeepSource: true})
		var out strings.Builder
		require.NoError(t, table.WriteRows(&out, func(i int) bool { return i != table.Len()-1 }))
		kept := mustRead(t, out.String(), Options{})
		assert.Equal(t, []any{table.Format.Written(), table.CRS, table.Coords[:len(table.Coords)-table.Dim]}, []any{kept.Format, kept.CRS, kept.Coords}, name)
	}
}

// workbook has a sheet for each argument, the first of which is given as XML.
func workbook(t *testing.T, rowsXML string, others ...string) string {
	book := excelize.NewFile()
	for _, name := range others {
		_, _ = book.NewSheet(name)
		require.NoError(t, book.SetCellInt(name, "A1", 7))
	}
	saved, err := book.WriteToBuffer()
	require.NoError(t, err)
	in, _ := zip.NewReader(bytes.NewReader(saved.Bytes()), int64(saved.Len()))
	var file strings.Builder
	out := zip.NewWriter(&file)
	for _, f := range in.File {
		if f.Name != "xl/worksheets/sheet1.xml" {
			require.NoError(t, out.Copy(f))
			continue
		}
		w, _ := out.Create(f.Name)
		_, _ = io.WriteString(w, "<worksheet><sheetData>"+rowsXML+"</sheetData></worksheet>")
	}
	require.NoError(t, out.Close())
	return file.String()
}

func parquetOf[Row any](t testing.TB, rows []Row, options ...parquet.WriterOption) string {
	var file strings.Builder
	require.NoError(t, parquet.Write(&file, rows, options...))
	return file.String()
}

// A liar compresses far more than it was given.
type liar struct{ compress.Codec }

func (l liar) Encode(dst, _ []byte) ([]byte, error) { return l.Codec.Encode(dst, make([]byte, 8<<20)) }

func TestSmallFilesThatExpandAreRefused(t *testing.T) {
	type number struct{ X float64 }
	type named struct {
		Name string `parquet:",dict"`
		X    float64
	}
	const one = `<row><c><v>1</v></c></row>`
	long := make([]named, 300)
	for i, name := 0, strings.Repeat("a", 1<<20); i < len(long); i++ {
		long[i].Name = name
	}
	small := Options{MaxBytes: 1 << 20}
	examples := []example{
		{name: "two sheets", text: workbook(t, one, "More"), want: "!several sheets hold numbers: Sheet1, More; choose with --sheet"},
		{name: "XML cut in the middle", text: workbook(t, one+"<row>&"+one), want: "!the workbook is damaged"},
		{name: "rows", text: workbook(t, strings.Repeat(one, 700_000)), want: "!expands past its limit of 16 MiB"},
		{name: "far cells", text: workbook(t, strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 3000)), opts: small, want: "!expand past its limit"},
		{name: "zeros", text: parquetOf(t, make([]number, 200_000), parquet.Compression(&parquet.Zstd)), opts: small, want: "!expands past its limit"},
		{name: "one long name", text: parquetOf(t, long, parquet.Compression(&parquet.Zstd), parquet.SkipPageBounds("Name"), parquet.SkipPageStatistics("Name")), opts: Options{MaxBytes: 16 << 20}, want: "!expands past its limit"},
		{name: "a list in the footer", text: "PAR1\x29\xfc\xff\xff\xff\xff\x07\x00\x08\x00\x00\x00PAR1", want: "!damaged"},
	}
	for _, codec := range []format.CompressionCodec{format.Snappy, format.Gzip, format.Zstd, format.Lz4Raw, format.Brotli} {
		text := parquetOf(t, []number{{1}}, parquet.Compression(liar{parquet.LookupCompressionCodec(codec)}))
		examples = append(examples, example{name: codec.String(), text: text, want: "!a page does not match its header"})
	}
	for _, e := range examples {
		assert.Less(t, allocatedBy(func() { check(t, []example{e}) }), uint64(400<<20), e.name)
	}
}

func TestDamagedFilesAreErrors(t *testing.T) {
	rounds := 40
	if os.Getenv("NETSIM_SOAK") != "" {
		rounds = 4000
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for _, name := range strings.Fields("a.xlsx c-lz4.parquet v2-none.parquet delta.parquet list.parquet types.parquet") {
		sound := written(t, name)
		for range rounds {
			_, err := Read(t.Context(), "f", strings.NewReader(sound[:8+rng.IntN(len(sound)-8)]), Options{})
			require.ErrorContains(t, err, "damaged", name)

			data := []byte(sound)
			for range 1 + rng.IntN(3) {
				data[rng.IntN(1+rng.IntN(len(data)))] = byte(rng.Uint32())
			}
			allocated := allocatedBy(func() { _, err = Read(t.Context(), "f", bytes.NewReader(data), Options{}) })
			require.Less(t, allocated, uint64(300<<20), name)
			if err != nil {
				require.NotContains(t, err.Error(), "panic", name)
			}
		}
	}
}
