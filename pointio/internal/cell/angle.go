package cell

import (
	"regexp"
	"strings"
)

// The groups are a letter, a sign, degrees, minutes, seconds and a letter.
var anglePattern = regexp.MustCompile(strings.ReplaceAll(
	`^([NSEW]?) *([-−+]?)#(?:(?: *(?:[°º˚:d-]|deg) *| +)(?:#(?:(?: *['′’:-] *| +)(?:# *(?:["″”]|''|′′|’’)?)?)?)?)? *([NSEWnsew]?)$`,
	"#", `(\d+(?:[.,]\d+)?)`))

// Degrees reads an angle such as 33.4 S, S33.4 or 47°06'30"N. The letter is its
// hemisphere, or 0, and is not applied to the sign.
func Degrees(s string) (degrees float64, letter byte, ok bool) {
	match := anglePattern.FindStringSubmatch(strings.TrimSpace(s))
	if match == nil || len(match[1]+match[6]) > 1 {
		return 0, 0, false
	}
	// With no letter or sign of degrees, 8.47- is an accountant's minus, and 1 2 a slip.
	if match[1]+match[6] == "" && !strings.ContainsAny(s, "°º˚d") && (match[5] == "" || strings.Contains(s[1:], "-")) {
		return 0, 0, false
	}
	parts := match[3:6]
	for k, unit := range []float64{1, 60, 3600} {
		if parts[k] == "" {
			break
		}
		x, _ := Value(parts[k])
		if k > 0 && (x > 60 || MarkOf(parts[k-1]) != NoMark) {
			return 0, 0, false
		}
		degrees += x / unit
	}
	if match[2] != "" && match[2] != "+" {
		degrees = -degrees
	}
	return degrees, Hemisphere(match[1] + match[6]), true
}

// Hemisphere returns N, S, E or W for that letter or its word, and otherwise 0.
func Hemisphere(s string) byte {
	switch s = strings.ToUpper(s); s {
	case "N", "S", "E", "W", "NORTH", "SOUTH", "EAST", "WEST":
		return s[0]
	}
	return 0
}
