package plot

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/netsim/netsim/internal/scene"
)

// Sizes of type, in points.
const titleSize, labelSize, smallSize = 11, 9.5, 8.5

const (
	ink      scene.Color = 0x1c1f23
	faintInk scene.Color = 0x555b63
	paper    scene.Color = 0xffffff
)

// lettering is a style of text, on one canvas.
type lettering struct {
	draw.TextStyle
	canvas draw.Canvas
}

func letter(c draw.Canvas, size vg.Length, color scene.Color) lettering {
	sans := font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
	return lettering{draw.TextStyle{Color: color, Font: sans, Handler: gonum.DefaultTextHandler}, c}
}

func (t lettering) write(x, y vg.Length, words string) {
	t.canvas.FillText(t.TextStyle, vg.Point{X: x, Y: y}, words)
}

// clean returns the start of a user's text as one line of printable letters, with a
// box in place of each that cannot be drawn.
func (t lettering) clean(words string) string {
	const longest = 600
	_, anyScript := t.canvas.Canvas.(*vgsvg.Canvas) // its viewer finds the fonts
	face := font.DefaultCache.Lookup(t.Font, t.Font.Size).Face
	return strings.Map(func(letter rune) rune {
		glyph, _ := face.GlyphIndex(nil, letter)
		switch {
		case unicode.Is(unicode.Cf, letter):
			return -1
		case !unicode.IsGraphic(letter):
			return ' '
		case glyph == 0 && !anyScript:
			return '□'
		}
		return letter
	}, norm.NFC.String(strings.ToValidUTF8(words[:min(len(words), longest)], "□")))
}

// fit returns clean text that is no wider than room, with an ellipsis if it was cut.
func (t lettering) fit(words string, room vg.Length) string {
	if words = t.clean(words); t.Width(words) <= room {
		return words
	}
	room -= t.Width("…")
	for i, letter := range words {
		if room -= t.Width(string(letter)); room < 0 {
			return words[:i] + "…"
		}
	}
	return words
}

// paragraph writes text in lines that fit a panel, under a height. It returns where they end.
func (t lettering) paragraph(x, y vg.Length, words string) vg.Length {
	var lines []string
	for word := range strings.FieldsSeq(t.clean(words)) {
		if last := len(lines) - 1; last >= 0 && t.Width(lines[last]+" "+word) <= textWidth {
			lines[last] += " " + word
		} else {
			lines = append(lines, t.fit(word, textWidth))
		}
	}
	for _, line := range lines {
		y -= lineHeight
		t.write(x, y, line)
	}
	return y
}
