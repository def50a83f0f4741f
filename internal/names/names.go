// Package names turns a name that a user typed into the choice it stands for, and back.
package names

import (
	"fmt"
	"strings"
)

// Parse returns the choice whose String is the name. Its error lists the choices, as
// in `unknown side "left"; choose from first, second`, where what is "side".
func Parse[T fmt.Stringer](what, name string, choices ...T) (T, error) {
	known := make([]string, len(choices))
	for i, choice := range choices {
		if known[i] = choice.String(); known[i] == name {
			return choice, nil
		}
	}
	var none T
	return none, fmt.Errorf("unknown %s %q; choose from %s", what, name, strings.Join(known, ", "))
}

// Of returns the name of a constant that counts from 0.
func Of[T ~int](value T, names ...string) string {
	if value < 0 || int(value) >= len(names) {
		return fmt.Sprintf("unknown (%d)", int(value))
	}
	return names[value]
}
