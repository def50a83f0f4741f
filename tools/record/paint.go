package main

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/netsim/netsim/internal/scene"
)

// A character's cell, and the margin round the screen, in pixels.
const cellWidth, cellHeight, margin = 10, 20, 10

const ink scene.Color = 0x1c1f23

// painter draws a terminal with a white ground.
type painter struct {
	face    font.Face
	palette color.Palette
}

func newPainter() (painter, error) {
	p := painter{palette: color.Palette{color.Transparent, color.White}}
	for _, hue := range []scene.Color{
		ink, scene.PointColor, scene.LearnedColor, scene.ExactColor, scene.ContactColor, scene.WinnerColor, scene.BoundColor,
		scene.LearnedColor.Tint(0.6),
	} {
		p.palette = append(p.palette, hue, hue.Tint(0.75), hue.Tint(0.5), hue.Tint(0.25))
	}
	parsed, err := opentype.Parse(gomono.TTF)
	if err == nil {
		p.face, err = opentype.NewFace(parsed, &opentype.FaceOptions{Size: 16, DPI: 72})
	}
	return p, err
}

// paint draws text whose only escape sequences are colours.
func (p painter) paint(screen string) *image.Paletted {
	pixels := image.NewRGBA(image.Rect(0, 0, columns*cellWidth+2*margin, rows*cellHeight+2*margin))
	draw.Draw(pixels, pixels.Rect, image.White, image.Point{}, draw.Src)
	at := image.Pt(margin, margin)
	for piece := range strings.SplitSeq("m"+screen, "\x1b[") {
		code, words, _ := strings.Cut(piece, "m")
		var r, g, b uint32
		hue := ink
		if _, err := fmt.Sscanf(code, "38;2;%d;%d;%d", &r, &g, &b); err == nil {
			hue = scene.Color(r<<16 | g<<8 | b)
		}
		for _, letter := range words {
			if letter == '\n' {
				at = image.Pt(margin, at.Y+cellHeight)
				continue
			}
			shapes, known := shapesOf(letter)
			for _, shape := range shapes {
				draw.Draw(pixels, shape.Add(at), image.NewUniform(hue), image.Point{}, draw.Src)
			}
			if pen := (font.Drawer{Dst: pixels, Src: image.NewUniform(hue), Face: p.face, Dot: fixed.P(at.X, at.Y+15)}); !known {
				pen.DrawString(string(letter))
			}
			at.X += cellWidth
		}
	}
	picture := image.NewPaletted(pixels.Rect, p.palette)
	draw.Draw(picture, picture.Rect, pixels, image.Point{}, draw.Src)
	return picture
}

// shapesOf draws the characters that the font lacks, as terminals do.
func shapesOf(letter rune) (shapes []image.Rectangle, known bool) {
	switch {
	case letter >= '⠀' && letter <= '⣿':
		for bit, dot := range []image.Point{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 1}, {1, 2}, {0, 3}, {1, 3}} {
			if letter>>bit&1 == 1 {
				shapes = append(shapes, image.Rect(1, 1, 4, 4).Add(dot.Mul(5)))
			}
		}
	case letter >= '▁' && letter <= '█':
		shapes = append(shapes, image.Rect(0, cellHeight*int('█'-letter)/8, cellWidth, cellHeight))
	case letter == '━':
		shapes = append(shapes, image.Rect(0, 9, cellWidth, 12))
	case letter == '╌':
		shapes = append(shapes, image.Rect(1, 10, 4, 11), image.Rect(6, 10, 9, 11))
	case letter == '◆':
		for half := range 6 {
			shapes = append(shapes, image.Rect(5-half, 4+half, 5+half, 16-half))
		}
	}
	return shapes, shapes != nil
}
