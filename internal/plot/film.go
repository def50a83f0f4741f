package plot

import (
	"image"
	"image/color"
	"image/gif"
	"io"
	"time"

	"gonum.org/v1/plot/vg"

	"github.com/netsim/netsim/internal/scene"
)

// film is a GIF in the making. Each frame holds only the pixels that changed.
type film struct {
	size    vg.Point
	palette color.Palette // entry 0 is transparent
	nearest map[color.RGBA]uint8
	last    *image.RGBA
	frames  gif.GIF
}

func newFilm(size vg.Point) *film {
	const tints = 24
	palette := color.Palette{color.Transparent, paper}
	for _, hue := range []scene.Color{
		scene.PointColor, scene.LearnedColor, scene.ExactColor, scene.ContactColor, scene.WinnerColor,
		scene.BoundColor, scene.MinAvgColor, scene.OutlierColor, ink,
	} {
		for i := range tints {
			palette = append(palette, hue.Tint(float64(i+1)/tints))
		}
	}
	return &film{size: size, palette: palette, nearest: map[color.RGBA]uint8{}}
}

func (m *film) add(f figure, shown time.Duration) {
	pixels := f.rasterize(m.size, gifDPI)
	frame := image.NewPaletted(pixels.Rect, m.palette)
	for i := range frame.Pix {
		rgb := [3]uint8(pixels.Pix[4*i:])
		if m.last == nil || rgb != [3]uint8(m.last.Pix[4*i:]) {
			frame.Pix[i] = m.index(color.RGBA{rgb[0], rgb[1], rgb[2], 0xff})
		}
	}
	m.last = pixels
	m.frames.Image = append(m.frames.Image, frame)
	m.frames.Delay = append(m.frames.Delay, int(shown/(10*time.Millisecond)))
	m.frames.Disposal = append(m.frames.Disposal, gif.DisposalNone)
}

func (m *film) index(c color.RGBA) uint8 {
	index, known := m.nearest[c]
	if !known {
		index = uint8(1 + m.palette[1:].Index(c))
		m.nearest[c] = index
	}
	return index
}

func (m *film) write(w io.Writer) error { return gif.EncodeAll(w, &m.frames) }
