package plot

import (
	"image"
	"image/color"
	"image/gif"
	"io"
	"time"

	"github.com/netsim/netsim/internal/scene"
)

// gifScale is in pixels a point.
const gifScale = 1.5

// film is a GIF in the making. Each frame holds only the pixels that changed.
type film struct {
	face    *typeface
	size    point
	palette color.Palette // entry 0 is transparent
	nearest map[color.RGBA]uint8
	last    *image.RGBA
	frames  gif.GIF
	err     error
}

func newFilm(face *typeface, size point) *film {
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
	return &film{face: face, size: size, palette: palette, nearest: map[color.RGBA]uint8{}}
}

func (m *film) add(f figure, shown time.Duration) {
	pixels, err := rasterize(f, m.face, m.size, gifScale)
	if err != nil {
		m.err = err
		return
	}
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

func (m *film) write(w io.Writer) error {
	if m.err != nil {
		return m.err
	}
	return gif.EncodeAll(w, &m.frames)
}
