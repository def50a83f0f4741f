package learn

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// ParseRate reads "harmonic", "power:P", "constant:A", "geometric:Q" or "inverse:C:K".
func ParseRate(text string) (Rate, error) {
	unknown := fmt.Errorf("unknown rate %q; write harmonic, power:P, constant:A, geometric:Q or inverse:C:K", text)
	fields := strings.Split(text, ":")
	var numbers []float64
	for _, field := range fields[1:] {
		number, err := strconv.ParseFloat(field, 64)
		if err != nil {
			return nil, unknown
		}
		numbers = append(numbers, number)
	}
	var rate Rate
	switch name, count := fields[0], len(numbers); {
	case name == "harmonic" && count == 0:
		rate = Harmonic{}
	case name == "power" && count == 1:
		rate = Power(numbers[0])
	case name == "constant" && count == 1:
		rate = Constant(numbers[0])
	case name == "geometric" && count == 1:
		rate = Geometric(numbers[0])
	case name == "inverse" && count == 2:
		rate = Inverse{numbers[0], numbers[1]}
	default:
		return nil, unknown
	}
	return rate, Validate(rate)
}

// Validate reports one of this package's rates whose numbers are out of range.
func Validate(rate Rate) error {
	valid, need := true, "a number between 0 and 1"
	switch r := rate.(type) {
	case Power:
		valid, need = r > 0 && r <= math.MaxFloat64, "a power above 0"
	case Constant:
		valid = r > 0 && r < 1
	case Geometric:
		valid = r > 0 && r < 1
	case Inverse:
		valid, need = r.C > 0 && r.C <= r.K && r.K <= math.MaxFloat64, "C above 0 and at most K, so that C/(t+K) is at most 1"
	}
	if !valid {
		return fmt.Errorf("the rate %v needs %s", rate, need)
	}
	return nil
}
