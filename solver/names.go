package solver

import (
	"fmt"
	"slices"
	"strings"
)

func nameOf[T ~int](value T, names []string) string {
	if value < 0 || int(value) >= len(names) {
		return fmt.Sprintf("unknown (%d)", int(value))
	}
	return names[value]
}

func parseName[T ~int](what, name string, names []string) (T, error) {
	i := slices.Index(names, name)
	if i < 0 {
		return 0, fmt.Errorf("unknown %s %q; choose from %s", what, name, strings.Join(names, ", "))
	}
	return T(i), nil
}
