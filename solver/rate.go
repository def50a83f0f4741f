package solver

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Rate is the learning rate α(t) of the paper's rule, with t from 0. The zero value
// is the harmonic rate.
type Rate struct {
	Schedule  Schedule
	Parameter float64
}

// Schedule is a family of rates.
type Schedule int

// The schedules, each with its α(t).
const (
	Harmonic  Schedule = iota // 2/(t+3)
	Power                     // 1/(t+2)^P, for P > 0
	Constant                  // A, in (0, 1)
	Geometric                 // Q^(t+1), for Q in (0, 1)
)

func scheduleNames() []string { return []string{"harmonic", "power", "constant", "geometric"} }

// ParseRate reads "harmonic", "power:P", "constant:A" or "geometric:Q".
func ParseRate(text string) (Rate, error) {
	name, number, hasNumber := strings.Cut(text, ":")
	schedule, err := parseName[Schedule]("rate", name, scheduleNames())
	rate := Rate{Schedule: schedule}
	if err == nil && hasNumber {
		rate.Parameter, err = strconv.ParseFloat(number, 64)
	}
	if err != nil || hasNumber == (schedule == Harmonic) {
		return Rate{}, fmt.Errorf("unknown rate %q; write harmonic, power:P, constant:A or geometric:Q", text)
	}
	return rate, rate.validate()
}

func (r Rate) String() string {
	name := nameOf(r.Schedule, scheduleNames())
	if r.Schedule == Harmonic {
		return name
	}
	return name + ":" + strconv.FormatFloat(r.Parameter, 'g', -1, 64)
}

func (r Rate) validate() error {
	switch x := r.Parameter; {
	case r.Schedule < Harmonic || r.Schedule > Geometric:
		return fmt.Errorf("unknown rate %v", r)
	case r.Schedule == Power && !(x > 0 && x <= math.MaxFloat64):
		return fmt.Errorf("the rate %v needs a power above 0", r)
	case r.Schedule > Power && !(x > 0 && x < 1):
		return fmt.Errorf("the rate %v needs a number between 0 and 1", r)
	}
	return nil
}

// At returns α(t), which is always strictly between 0 and 1.
func (r Rate) At(t int) float64 {
	rate := r.Parameter
	switch r.Schedule {
	case Harmonic:
		return 2 / float64(t+3)
	case Power:
		rate = math.Pow(float64(t+2), -r.Parameter)
	case Geometric:
		rate = math.Pow(r.Parameter, float64(t+1))
	}
	return min(max(rate, 0x1p-1022), 1-0x1p-53)
}

// Caveat says why the rate may never reach the centre, or is empty. The paper's
// proof needs a rate that falls to 0 and has an infinite sum.
func (r Rate) Caveat() string {
	switch {
	case r.Schedule == Constant:
		return "this rate does not decay, so W keeps jumping and never settles"
	case r.Schedule == Geometric || r.Schedule == Power && r.Parameter > 1:
		return "this rate decays too fast (its sum is finite), so W can freeze in the wrong place"
	}
	return ""
}
