package plot

import (
	"io"
	"slices"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"

	"github.com/netsim/netsim/internal/scene"
)

// pdfCanvas uses fpdf itself, because gonum's vgpdf garbles text that is not ASCII.
type pdfCanvas struct{ doc *fpdf.Fpdf }

func writePDF(w io.Writer, f figure, face *typeface, size point) error {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: size[0], Ht: size[1]}})
	// fpdf writes to the bytes that it is given.
	doc.AddUTF8FontFromBytes("LiberationSans", "", slices.Clone(liberationsansregular.TTF))
	doc.AddPage()
	doc.SetFont("LiberationSans", "", labelSize)
	doc.SetLineCapStyle("round")
	doc.SetLineJoinStyle("round")
	f.draw(pdfCanvas{doc}, face)
	return doc.Output(w)
}

func channels(color scene.Color) (r, g, b int) {
	return int(color >> 16), int(color >> 8 & 0xff), int(color & 0xff)
}

func (c pdfCanvas) trace(line path) {
	c.doc.MoveTo(line[0][0], line[0][1])
	for _, p := range line[1:] {
		c.doc.LineTo(p[0], p[1])
	}
}

func (c pdfCanvas) stroke(paths []path, color scene.Color, width float64, dashed bool) {
	var dashes []float64
	if dashed {
		dashes = []float64{dashOn, dashOff}
	}
	c.doc.SetDrawColor(channels(color))
	c.doc.SetLineWidth(width)
	c.doc.SetDashPattern(dashes, 0)
	for _, line := range paths {
		c.trace(line)
		c.doc.DrawPath("D")
	}
}

func (c pdfCanvas) fill(polygon path, color scene.Color, opacity float64) {
	c.doc.SetFillColor(channels(color))
	c.doc.SetAlpha(opacity, "Normal")
	c.trace(polygon)
	c.doc.DrawPath("F")
	c.doc.SetAlpha(1, "Normal")
}

func (c pdfCanvas) dots(centers []point, color scene.Color, radius float64) {
	stubs := make([]path, len(centers))
	for i, p := range centers {
		stubs[i] = path{p, {p[0] + 0.02, p[1]}}
	}
	c.stroke(stubs, color, 2*radius, false)
}

func (c pdfCanvas) text(t lettering) {
	c.doc.SetFontSize(t.size)
	c.doc.SetTextColor(channels(t.color))
	c.doc.TransformBegin()
	if t.upward {
		c.doc.TransformRotate(90, t.at[0], t.at[1])
	}
	c.doc.Text(t.at[0]-t.anchor*c.doc.GetStringWidth(t.words), t.at[1], t.words)
	c.doc.TransformEnd()
}
