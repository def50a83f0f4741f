package input

import (
	"bytes"
	"errors"
	"fmt"
)

const (
	saveAsCSV   = "save the sheet as CSV (File > Save As)"
	unpackFirst = "unpack it, and give the file inside"
	useOGR      = "convert it with: ogr2ogr -f GeoJSON points.geojson FILE"
	exportOBJ   = "export it as OBJ, from MeshLab or Blender for one"
)

// A signature tells a format that netsim does not read by how it starts.
type signature struct {
	prefix, holds string
	what, advice  string
}

func refuse(start []byte, signatures []signature) error {
	for _, s := range signatures {
		if bytes.HasPrefix(start, []byte(s.prefix)) && bytes.Contains(start, []byte(s.holds)) {
			return fmt.Errorf("this is %s, which netsim does not read; %s", s.what, s.advice)
		}
	}
	return nil
}

func refuseBinaryFormat(start []byte) error {
	const zip = "PK\x03\x04"
	return refuse(start, []signature{
		{zip, "xl/", "an Excel workbook (xlsx)", saveAsCSV},
		{zip, "[Content_Types].xml", "an Excel workbook (xlsx) or another Office file", saveAsCSV},
		{zip, "opendocument", "an OpenDocument spreadsheet (ods)", saveAsCSV},
		{zip, ".npy", "a NumPy archive (npz)", "save one array with numpy.save"},
		{zip, "", "a zip archive or an Excel workbook (xlsx)", "unpack it, or " + saveAsCSV},
		{"\xd0\xcf\x11\xe0", "", "an Excel workbook (xls)", saveAsCSV},
		{"PAR1", "\x00", "a Parquet file", `export it as CSV: pandas.read_parquet(FILE).to_csv("points.csv", index=False)`},
		{"ARROW1", "\x00", "an Arrow (Feather) file", `export it as CSV: pandas.read_feather(FILE).to_csv("points.csv", index=False)`},
		{"\x89HDF", "", "an HDF5 file", "save the array with numpy.save, or export it as CSV"},
		{"MATLAB ", "MAT-file", "a MATLAB file", "export it as CSV with writematrix"},
		{"SQLite format 3\x00", "", "an SQLite database or GeoPackage", "export a table as CSV: sqlite3 -header -csv FILE 'select * from TABLE'"},
		{"\x00\x00\x27\x0a", "", "a shapefile", useOGR},
		{"X\n\x00\x00", "", "an R data file (rds)", "export it as CSV with write.csv"},
		{"RDX", "\x00", "an R data file (RData)", "export it as CSV with write.csv"},
		{"\x80\x04\x95", "", "a Python pickle", "export it as CSV, or with numpy.save"},
		{"\x80\x05\x95", "", "a Python pickle", "export it as CSV, or with numpy.save"},
		{"LASF", "\x00", "a LAS point cloud", "export it as text with las2txt"},
		{"glTF", "\x00", "a glTF model", exportOBJ},
		{"%PDF-", "", "a PDF document", "export the table as CSV"},
		{"\x89PNG", "", "a PNG picture", "give a table of points, such as CSV"},
		{"\xff\xd8\xff", "", "a JPEG picture", "give a table of points, such as CSV"},
		{"BZh", "1AY&SY", "a bzip2 file", unpackFirst},
		{"\xfd7zXZ", "", "an xz file", unpackFirst},
		{"\x28\xb5\x2f\xfd", "", "a Zstandard file", unpackFirst},
		{"7z\xbc\xaf", "", "a 7-Zip archive", unpackFirst},
		{gzipMagic, "", "a file gzipped twice", unpackFirst},
		{"", "\x00ustar", "a tar archive", unpackFirst},
	})
}

func refuseTextFormat(start []byte) error {
	start = bytes.TrimSpace(start)
	if err := refuse(start, []signature{
		{"<", "<kml", "a KML file", useOGR},
		{"<", "<gpx", "a GPX file", useOGR},
		{"<", "<html", "a web page (HTML)", "download the data itself, or save the table as CSV"},
		{"<?xml", "", "an XML file", "export it as CSV or JSON"},
		{"ply", "\nformat ", "a PLY mesh", exportOBJ},
		{"solid", "facet normal", "an STL mesh", exportOBJ},
		{"OFF\n", "", "an OFF mesh", exportOBJ},
		{"OFF\r", "", "an OFF mesh", exportOBJ},
		{"%%MatrixMarket", "", "a Matrix Market file", "save it as a dense array with numpy.save"},
		{`{\rtf`, "", "rich text (RTF)", "save it as plain text"},
		{"version https://git-lfs", "", "a Git LFS pointer", "fetch the data with: git lfs pull"},
	}); err != nil {
		return err
	}
	if first, _ := cutLine(start); bytes.IndexByte(first, 0) >= 0 {
		return errors.New("line 1 holds NUL bytes, so this is a binary file, or UTF-16 without a byte-order mark; export it as CSV in UTF-8")
	}
	return nil
}
