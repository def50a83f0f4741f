package plot

import (
	"strings"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"github.com/netsim/netsim/internal/scene"
)

// Sizes of type, in points.
const (
	titleSize = 11
	labelSize = 9.5
	smallSize = 8.5
)

const (
	ink      scene.Color = 0x1c1f23
	faintInk scene.Color = 0x555b63
	paper    scene.Color = 0xffffff
)

// lettering is one line of text that is ready to draw: see [typeface.fit].
type lettering struct {
	words  string
	at     point // on the baseline
	size   float64
	color  scene.Color
	anchor float64 // the share of the line that comes before at: 0, 0.5 or 1
	upward bool
}

// typeface measures text in Liberation Sans, which has the widths of Arial and Helvetica.
type typeface struct {
	font   *sfnt.Font
	buffer sfnt.Buffer
	// anyScript says that the viewer finds fonts for the letters that this one lacks.
	anyScript bool
}

func newTypeface(format Format) (*typeface, error) {
	parsed, err := sfnt.Parse(liberationsansregular.TTF)
	return &typeface{font: parsed, anyScript: format == SVG}, err
}

// advance returns a letter's width in ems, and whether the font has it.
func (t *typeface) advance(letter rune) (float64, bool) {
	const em = 1000
	glyph, err := t.font.GlyphIndex(&t.buffer, letter)
	if err != nil || glyph == 0 {
		return 1, false
	}
	width, err := t.font.GlyphAdvance(&t.buffer, glyph, fixed.I(em), font.HintingNone)
	return float64(width) / float64(fixed.I(em)), err == nil
}

func (t *typeface) width(words string, size float64) (width float64) {
	for _, letter := range words {
		advance, _ := t.advance(letter)
		width += advance * size
	}
	return width
}

// longestText is how many bytes of a user's text are looked at.
const longestText = 1000

// clean returns the start of a user's text as one line of printable letters, with a
// box in place of each that cannot be drawn.
func (t *typeface) clean(words string) string {
	words = norm.NFC.String(strings.ToValidUTF8(words[:min(len(words), longestText)], "□"))
	return strings.Map(func(letter rune) rune {
		_, found := t.advance(letter)
		switch {
		case unicode.Is(unicode.Cf, letter):
			return -1
		case !unicode.IsGraphic(letter):
			return ' '
		case !found && !t.anyScript:
			return '□'
		}
		return letter
	}, words)
}

// fit returns clean text that is no wider than room, with an ellipsis if it was cut.
func (t *typeface) fit(words string, size, room float64) string {
	words = t.clean(words)
	if t.width(words, size) <= room {
		return words
	}
	room -= t.width("…", size)
	for i, letter := range words {
		if room -= t.width(string(letter), size); room < 0 {
			return words[:i] + "…"
		}
	}
	return words
}

// wrap breaks text into lines that fit.
func (t *typeface) wrap(words string, size, room float64) (lines []string) {
	for word := range strings.FieldsSeq(t.clean(words)) {
		if last := len(lines) - 1; last >= 0 && t.width(lines[last]+" "+word, size) <= room {
			lines[last] += " " + word
		} else {
			lines = append(lines, t.fit(word, size, room))
		}
	}
	return lines
}
