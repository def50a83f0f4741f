package plot

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"strings"

	"git.sr.ht/~sbinet/gg"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/netsim/netsim/internal/scene"
)

// Format is a kind of picture file.
type Format string

// The formats. A GIF of a run is an animation; any other GIF is a still.
const (
	SVG Format = "svg"
	PNG Format = "png"
	PDF Format = "pdf"
	GIF Format = "gif"
)

// Pixels to the inch.
const pngDPI, gifDPI = 216, 108

func (f figure) write(w io.Writer, format Format) error {
	size := f.size()
	switch format {
	case SVG:
		return f.writeSVG(w, size)
	case PDF:
		c := newPDFCanvas(size)
		f.draw(c, size.Y)
		return c.writeTo(w)
	case PNG:
		return png.Encode(w, f.rasterize(size, pngDPI))
	case GIF:
		film := newFilm(size)
		film.add(f, 0)
		return film.write(w)
	}
	return fmt.Errorf("unknown picture format %q; choose svg, png, pdf or gif", format)
}

func (f figure) writeSVG(w io.Writer, size vg.Point) error {
	c := vgsvg.New(size.X, size.Y)
	c.SetColor(paper)
	c.Fill(vg.Rectangle{Max: size}.Path())
	f.draw(c, size.Y)
	var file bytes.Buffer
	_, _ = c.WriteTo(&file) // a Buffer never fails
	// vgsvg has no setting for round ends, or for a viewer that lacks the font.
	// Neither pattern can be in a user's text, whose < and " are escaped.
	_, err := strings.NewReplacer(
		`<svg `, `<svg stroke-linecap="round" stroke-linejoin="round" `,
		`"font-family:Liberation Sans`, `"font-family:Liberation Sans,Arial,Helvetica,sans-serif`,
	).WriteString(w, file.String())
	return err
}

// raster is gonum's canvas of pixels, with a quick way to draw dots.
type raster struct {
	*vgimg.Canvas
	pixels *image.RGBA
}

func (f figure) rasterize(size vg.Point, dpi int) *image.RGBA {
	pixels := image.NewRGBA(image.Rect(0, 0, int(size.X.Dots(float64(dpi))), int(size.Y.Dots(float64(dpi)))))
	pen := gg.NewContextForRGBA(pixels) // unlike vgimg's own, it has round ends
	pen.InvertY()
	f.draw(raster{vgimg.NewWith(vgimg.UseImageWithContext(pixels, pen), vgimg.UseDPI(dpi)), pixels}, size.Y)
	return pixels
}

// dots shades pixels itself: an animation draws a million dots, too many for a path each.
func (c raster) dots(centers []vg.Point, color scene.Color, radius vg.Length) {
	rgb := [3]float64{float64(color >> 16), float64(color >> 8 & 0xff), float64(color & 0xff)}
	reach := radius.Dots(c.DPI()) + 0.5
	for _, p := range centers {
		cx, cy := p.X.Dots(c.DPI())-0.5, float64(c.pixels.Rect.Dy())-p.Y.Dots(c.DPI())-0.5
		box := image.Rect(int(cx-reach)+1, int(cy-reach)+1, int(cx+reach)+1, int(cy+reach)+1).Intersect(c.pixels.Rect)
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				dx, dy := float64(x)-cx, float64(y)-cy
				if cover := min(reach-math.Sqrt(dx*dx+dy*dy), 1); cover > 0 {
					pixel := c.pixels.Pix[c.pixels.PixOffset(x, y):][:3]
					for k, old := range pixel {
						pixel[k] = uint8(float64(old) + cover*(rgb[k]-float64(old)) + 0.5)
					}
				}
			}
		}
	}
}
