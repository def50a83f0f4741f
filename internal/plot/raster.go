package plot

import (
	"image"
	"image/png"
	"io"
	"math"

	"git.sr.ht/~sbinet/gg"
	"golang.org/x/image/font/opentype"

	"github.com/netsim/netsim/internal/scene"
)

// pngScale is in pixels a point: 216 to the inch.
const pngScale = 3

// rasterCanvas draws on pixels, for PNG and GIF.
type rasterCanvas struct {
	pixels *image.RGBA
	pen    *gg.Context
	scale  float64
	face   *typeface
	err    error
}

func writePNG(w io.Writer, f figure, face *typeface, size point) error {
	pixels, err := rasterize(f, face, size, pngScale)
	if err != nil {
		return err
	}
	return png.Encode(w, pixels)
}

func rasterize(f figure, face *typeface, size point, scale float64) (*image.RGBA, error) {
	pixels := image.NewRGBA(image.Rect(0, 0, int(size[0]*scale), int(size[1]*scale)))
	c := &rasterCanvas{pixels: pixels, pen: gg.NewContextForRGBA(pixels), scale: scale, face: face}
	c.pen.SetColor(paper)
	c.pen.Clear()
	f.draw(c, face)
	return pixels, c.err
}

func (c *rasterCanvas) trace(line path) {
	c.pen.NewSubPath()
	for _, p := range line {
		c.pen.LineTo(p[0]*c.scale, p[1]*c.scale)
	}
}

func (c *rasterCanvas) stroke(paths []path, color scene.Color, width float64, dashed bool) {
	c.pen.SetColor(color)
	c.pen.SetLineWidth(width * c.scale)
	if c.pen.SetDash(); dashed {
		c.pen.SetDash(dashOn*c.scale, dashOff*c.scale)
	}
	for _, line := range paths {
		c.trace(line)
		c.pen.Stroke()
	}
}

func (c *rasterCanvas) fill(polygon path, color scene.Color, opacity float64) {
	r, g, b := channels(color)
	c.pen.SetRGBA255(r, g, b, int(255*opacity))
	c.trace(polygon)
	c.pen.Fill()
}

// dots shades pixels itself: an animation draws a million dots, too many for a path each.
func (c *rasterCanvas) dots(centers []point, color scene.Color, radius float64) {
	r, g, b := channels(color)
	rgb := [3]float64{float64(r), float64(g), float64(b)}
	reach := radius*c.scale + 0.5
	for _, p := range centers {
		cx, cy := p[0]*c.scale-0.5, p[1]*c.scale-0.5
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

func (c *rasterCanvas) text(t lettering) {
	face, err := opentype.NewFace(c.face.font, &opentype.FaceOptions{Size: t.size * c.scale, DPI: 72})
	if err != nil {
		c.err = err
		return
	}
	// Whole pixels keep the letters sharp.
	x, y := math.Round(t.at[0]*c.scale), math.Round(t.at[1]*c.scale)
	c.pen.SetFontFace(face)
	c.pen.SetColor(t.color)
	if t.upward {
		c.pen.RotateAbout(-math.Pi/2, x, y)
	}
	c.pen.DrawString(t.words, x-math.Round(t.anchor*c.face.width(t.words, t.size)*c.scale), y)
	c.pen.Identity()
}
