package scene

import "fmt"

// Color is 0xRRGGBB. It is an [image/color.Color], and in JSON it is "#rrggbb".
type Color uint32

// The palette, for a white ground. Its hues are Okabe and Ito's, which colour-blind
// readers can tell apart. Each has one meaning in every picture.
const (
	PointColor   Color = 0x5f6670 // the data
	LearnedColor Color = 0x0072b2 // what the network has learned: W, its trail, its ball and its radius
	ExactColor   Color = 0x009e73 // the exact ball, its centre and its radius
	ContactColor Color = 0xd55e00 // contact points, which hold a ball in place
	WinnerColor  Color = 0xe69f00 // the farthest point, and its pull on W
	BoundColor   Color = 0x56b4e9 // the lower bound on the radius
	MinAvgColor  Color = 0xcc79a7 // the MINAVG centre, and its ball
	OutlierColor Color = 0x000000 // outliers
	GuideColor   Color = 0xb4bac2 // construction lines: Voronoi edges, bisectors and a map's grid
)

// SeriesColor returns the colour of line i of a chart that has no such meanings.
func SeriesColor(i int) Color {
	colors := [...]Color{LearnedColor, ContactColor, ExactColor, MinAvgColor, WinnerColor, BoundColor, OutlierColor}
	return colors[i%len(colors)]
}

// Tint returns the colour at a strength from 0, which is white, to 1.
func (c Color) Tint(strength float64) (tint Color) {
	for shift := 0; shift < 24; shift += 8 {
		tint |= Color(mix(255, float64(c>>shift&0xff), strength)+0.5) << shift
	}
	return tint
}

// RGBA implements [image/color.Color].
func (c Color) RGBA() (r, g, b, a uint32) {
	return uint32(c>>16&0xff) * 0x101, uint32(c>>8&0xff) * 0x101, uint32(c&0xff) * 0x101, 0xffff
}

// String returns the colour as CSS writes it.
func (c Color) String() string { return fmt.Sprintf("#%06x", uint32(c)) }

// MarshalText returns the same as String.
func (c Color) MarshalText() ([]byte, error) { return []byte(c.String()), nil }
