package plot

import (
	"bufio"
	"fmt"
	"html"
	"io"

	"github.com/netsim/netsim/internal/scene"
)

// svgCanvas leaves errors to the writer, which keeps the first until Flush.
type svgCanvas struct{ *bufio.Writer }

func writeSVG(w io.Writer, f figure, face *typeface, size point) error {
	c := svgCanvas{bufio.NewWriter(w)}
	fmt.Fprintf(c, `<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="%.0[1]fpt" height="%.0[2]fpt" viewBox="0 0 %.0[1]f %.0[2]f" font-family="Liberation Sans, Arial, Helvetica, sans-serif" stroke-linecap="round" stroke-linejoin="round">
<rect width="100%%" height="100%%" fill="%[3]v"/>
`, size[0], size[1], paper)
	f.draw(c, face)
	fmt.Fprintln(c, "</svg>")
	return c.Flush()
}

func (c svgCanvas) trace(paths ...path) {
	for _, line := range paths {
		command := 'M'
		for _, p := range line {
			fmt.Fprintf(c, "%c%.2f %.2f", command, p[0], p[1])
			command = 'L'
		}
	}
	fmt.Fprintln(c, `"/>`)
}

func (c svgCanvas) stroke(paths []path, color scene.Color, width float64, dashed bool) {
	fmt.Fprintf(c, `<path fill="none" stroke="%v" stroke-width="%.2f"`, color, width)
	if dashed {
		fmt.Fprintf(c, ` stroke-dasharray="%v %v"`, dashOn, dashOff)
	}
	fmt.Fprint(c, ` d="`)
	c.trace(paths...)
}

func (c svgCanvas) fill(polygon path, color scene.Color, opacity float64) {
	fmt.Fprintf(c, `<path fill="%v" fill-opacity="%.2f" d="`, color, opacity)
	c.trace(polygon)
}

// dots draws each dot as a very short line with round ends, in a third of the bytes of a circle.
func (c svgCanvas) dots(centers []point, color scene.Color, radius float64) {
	fmt.Fprintf(c, `<path fill="none" stroke="%v" stroke-width="%.2f" d="`, color, 2*radius)
	for _, p := range centers {
		fmt.Fprintf(c, "M%.2f %.2fh.01", p[0], p[1])
	}
	fmt.Fprintln(c, `"/>`)
}

func (c svgCanvas) text(t lettering) {
	fmt.Fprintf(c, `<text x="%.2f" y="%.2f" font-size="%v" fill="%v" text-anchor="%s"`,
		t.at[0], t.at[1], t.size, t.color, []string{"start", "middle", "end"}[int(2*t.anchor)])
	if t.upward {
		fmt.Fprintf(c, ` transform="rotate(-90 %.2f %.2f)"`, t.at[0], t.at[1])
	}
	fmt.Fprintf(c, ">%s</text>\n", html.EscapeString(t.words))
}
