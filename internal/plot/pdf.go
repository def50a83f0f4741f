package plot

import (
	"image/color"
	"io"
	"math"
	"slices"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"
)

// pdfCanvas stands in for gonum's vgpdf, which garbles every letter outside ASCII.
// It draws what a figure has: straight lines, and text that may be turned.
type pdfCanvas struct {
	vg.Canvas // takes the other calls, which a figure never makes
	doc       *fpdf.Fpdf
	height    float64
}

func newPDFCanvas(size vg.Point) pdfCanvas {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: size.X.Points(), Ht: size.Y.Points()}})
	// fpdf writes to the bytes that it is given.
	doc.AddUTF8FontFromBytes("LiberationSans", "", slices.Clone(liberationsansregular.TTF))
	doc.AddPage()
	doc.SetLineCapStyle("round")
	doc.SetLineJoinStyle("round")
	return pdfCanvas{new(recorder.Canvas), doc, size.Y.Points()}
}

func (c pdfCanvas) writeTo(w io.Writer) error    { return c.doc.Output(w) }
func (c pdfCanvas) Push()                        { c.doc.TransformBegin() }
func (c pdfCanvas) Pop()                         { c.doc.TransformEnd() }
func (c pdfCanvas) Rotate(radians float64)       { c.doc.TransformRotate(radians*180/math.Pi, 0, c.height) }
func (c pdfCanvas) SetLineWidth(width vg.Length) { c.doc.SetLineWidth(width.Points()) }
func (c pdfCanvas) Stroke(p vg.Path)             { c.trace(p, "D") }
func (c pdfCanvas) Fill(p vg.Path)               { c.trace(p, "F") }

func (c pdfCanvas) SetLineDash(dashes []vg.Length, offset vg.Length) {
	var lengths []float64
	for _, dash := range dashes {
		lengths = append(lengths, dash.Points())
	}
	c.doc.SetDashPattern(lengths, offset.Points())
}

func (c pdfCanvas) SetColor(ink color.Color) {
	v := color.NRGBAModel.Convert(ink).(color.NRGBA)
	for _, set := range []func(r, g, b int){c.doc.SetDrawColor, c.doc.SetFillColor, c.doc.SetTextColor} {
		set(int(v.R), int(v.G), int(v.B))
	}
	c.doc.SetAlpha(float64(v.A)/255, "Normal")
}

func (c pdfCanvas) trace(p vg.Path, style string) {
	for _, step := range p {
		if x, y := step.Pos.X.Points(), c.height-step.Pos.Y.Points(); step.Type == vg.MoveComp {
			c.doc.MoveTo(x, y)
		} else if step.Type == vg.LineComp {
			c.doc.LineTo(x, y)
		}
	}
	c.doc.DrawPath(style)
}

func (c pdfCanvas) FillString(face font.Face, at vg.Point, words string) {
	c.doc.SetFont("LiberationSans", "", face.Font.Size.Points())
	c.doc.Text(at.X.Points(), c.height-at.Y.Points(), words)
}
