package pointio

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"github.com/netsim/netsim/pointio/internal/fault"
)

const (
	unpackFirst = "unpack it, and give the file inside"
	saveSheet   = "save it as xlsx or CSV"
	useOGR      = "convert it with: ogr2ogr -t_srs EPSG:4326 points.geojson FILE"
	useLayer    = useOGR + " LAYER (ogrinfo FILE lists the layers)"
)

func refuse(what, advice string) error { return fault.Refuse(what).Advise("%s", advice) }

// isBinary reports whether start has control characters that no text has.
func isBinary(start []byte) bool {
	return bytes.ContainsFunc(start, func(r rune) bool { return r < '\t' || r > '\r' && r < '\x1a' })
}

// refuseForeign names a format that is not read, by its first bytes and its size.
func refuseForeign(start []byte, file *io.SectionReader) error {
	trimmed, binaryFile := bytes.TrimSpace(start), isBinary(start)
	// The formats of science and meshes, which mimetype does not know.
	for _, s := range []struct{ prefix, holds, what, advice string }{
		{"ARROW1", "\x00", "an Arrow (Feather) file", `convert it with: pandas.read_feather(FILE).to_parquet("points.parquet")`},
		{"\x89HDF", "", "an HDF5 file", ""},
		{"MATLAB ", "MAT-file", "a MATLAB file", ""},
		{"X\n\x00\x00", "", "an R data file (rds)", ""},
		{"RDX", "\x00", "an R data file (RData)", ""},
		{"\x80\x04\x95", "", "a Python pickle", ""},
		{"\x80\x05\x95", "", "a Python pickle", ""},
		{"LASF", "\x00", "a LAS point cloud", ""},
		{"PARE", "\x00", "an encrypted Parquet file", ""},
		{"\x00\x00\x27\x0a", "", "a shapefile", useOGR},
		{"SQLite format 3\x00", "GPKG", "a GeoPackage", useLayer},
		{"fgb\x03", "", "a FlatGeobuf file", useOGR},
		{"<", "<kml", "a KML file", useLayer},
		{"<", "<gpx", "a GPX file", useOGR + " track_points (or waypoints, or route_points)"},
		{"ply", "\nformat ", "a PLY mesh", ""},
		{"solid", "facet normal", "an STL mesh", ""},
		{"OFF\n", "", "an OFF mesh", ""},
		{"OFF\r", "", "an OFF mesh", ""},
		{"# .PCD", "", "a PCD point cloud", ""},
		{"", "\nNODE_COORD_SECTION", "a TSPLIB file", ""},
		{"", "\nEDGE_WEIGHT_TYPE", "a TSPLIB file", ""},
		{"%%MatrixMarket", "", "a Matrix Market file", ""},
		{"version https://git-lfs", "", "a Git LFS pointer", "fetch the data that it stands for"},
	} {
		if bytes.HasPrefix(trimmed, []byte(s.prefix)) && bytes.Contains(start, []byte(s.holds)) {
			return refuse(s.what, s.advice)
		}
	}
	size := int64(len(start))
	if file != nil {
		size = file.Size()
	}
	if binaryFile && len(start) >= 84 && size == 84+50*int64(binary.LittleEndian.Uint32(start[80:])) { // a header and a count of triangles
		return refuse("an STL mesh", "")
	}
	if binaryFile || bytes.HasPrefix(trimmed, []byte("<")) || bytes.HasPrefix(trimmed, []byte("%PDF-")) || bytes.HasPrefix(trimmed, []byte(`{\rtf`)) {
		kind := mimetype.Detect(start)
		what := fmt.Sprintf("a file of the type %s", strings.ToUpper(strings.TrimPrefix(kind.Extension(), ".")))
		switch kind.Extension() {
		case ".bz2", ".xz", ".zst", ".7z", ".gz", ".tar", ".rar":
			return refuse(what, unpackFirst)
		case "", ".txt", ".csv", ".tsv":
			if kind.Is("application/x-ole-storage") {
				return refuse("an old Excel workbook (xls), an encrypted one or another Office file", "save a workbook as xlsx or CSV, with no password")
			}
		case ".xls":
			return refuse("an old Excel workbook (xls)", saveSheet)
		default:
			return refuse(what, "")
		}
	}
	if first, _, _ := bytes.Cut(trimmed, []byte("\n")); bytes.IndexByte(first, 0) >= 0 {
		return errors.New("line 1 holds NUL bytes, so this is a binary file, or UTF-16 without a byte-order mark; export it as CSV in UTF-8")
	}
	return nil
}

// refuseArchive names by what it holds any archive but a workbook.
func refuseArchive(archive *zip.Reader) error {
	what, advice := "a zip archive", unpackFirst
	for _, f := range archive.File {
		switch name := strings.ToLower(strings.ReplaceAll(f.Name, `\`, "/")); {
		case name == "xl/workbook.xml":
			return nil
		case name == "xl/workbook.bin":
			what, advice = "a binary Excel workbook (xlsb)", saveSheet
		case name == "content.xml":
			what, advice = "an OpenDocument file", "save a spreadsheet as xlsx or CSV"
		case name == "word/document.xml":
			what, advice = "a Word document", ""
		case path.Ext(name) == ".npy":
			what = "a NumPy archive (npz)"
		}
	}
	return refuse(what, advice)
}
