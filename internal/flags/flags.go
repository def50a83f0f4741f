// Package flags adds typed flags to a command, so that a bad value is refused, in plain
// words, before the command runs.
package flags

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/netsim/netsim/internal/text"
)

// parsedValue is a flag whose text a function parses.
type parsedValue[T any] struct {
	target *T
	parse  func(string) (T, error)
	kind   string
	text   string
}

func (v *parsedValue[T]) Type() string   { return v.kind }
func (v *parsedValue[T]) String() string { return v.text }

func (v *parsedValue[T]) Set(text string) (err error) {
	v.text = text
	*v.target, err = v.parse(text)
	return err
}

// Value returns a flag's value, of a kind and a default that the help shows.
func Value[T any](target *T, parse func(string) (T, error), kind, preset string) pflag.Value {
	return &parsedValue[T]{target, parse, kind, preset}
}

// Parsed adds a flag whose default is the target's present value. The
// choices, if any, are what the shell completes.
func Parsed[T any](cmd *cobra.Command, target *T, name, usage string, parse func(string) (T, error), choices ...string) {
	cmd.Flags().Var(&parsedValue[T]{target, parse, "name", fmt.Sprint(*target)}, name, usage)
	Complete(cmd, name, choices)
}

// Complete sets the words that the shell offers for a flag.
func Complete(cmd *cobra.Command, name string, choices []string) {
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

// Choice adds a flag that takes one of a few words.
func Choice(cmd *cobra.Command, target *string, name, usage string, choices ...string) {
	Parsed(cmd, target, name, usage, func(text string) (string, error) {
		if !slices.Contains(choices, text) {
			return "", errors.New("choose from " + strings.Join(choices, ", "))
		}
		return text, nil
	}, choices...)
}

// Count adds a flag that takes a whole number from 1 up. A default of 0 means "not given".
func Count(cmd *cobra.Command, target *int, name, usage string) {
	cmd.Flags().Var(&parsedValue[int]{target, ParseCount, "int", strconv.Itoa(*target)}, name, usage)
}

// ParseCount reads a whole number from 1 up, also as 1e6 and 1_000_000.
func ParseCount(text string) (int, error) {
	x, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	if err != nil || !(x >= 1 && x <= min(1<<53-1, math.MaxInt)) || x != math.Trunc(x) {
		return 0, errors.New("it must be a whole number, at least 1")
	}
	return int(x), nil
}

// Share adds a flag that takes a number between 0 and 1.
func Share(cmd *cobra.Command, target *float64, name, usage string) {
	cmd.Flags().Var(&parsedValue[float64]{target, func(typed string) (float64, error) {
		share, err := strconv.ParseFloat(typed, 64)
		if err != nil || !(share > 0 && share < 1) {
			return 0, errors.New("it must be a number between 0 and 1")
		}
		return share, nil
	}, "float", text.Exact(*target)}, name, usage)
}

// Text adds a flag that names something. An empty value, as from an unset shell
// variable, is refused, since it would mean the same as no flag.
func Text(cmd *cobra.Command, target *string, name, usage string) {
	cmd.Flags().Var(&parsedValue[string]{target: target, parse: func(text string) (string, error) {
		if strings.TrimSpace(text) == "" {
			return "", errors.New("it must not be empty")
		}
		return text, nil
	}}, name, usage)
}

// List adds a flag that takes values with commas between them, and may be
// repeated. Its default is the target's present value.
func List[T any](cmd *cobra.Command, target *[]T, name, usage string, parse func(string) (T, error), choices ...string) {
	var list []T
	cmd.Flags().Var(&parsedValue[[]T]{target: target, kind: "list", text: strings.Join(NamesOf(*target), ","), parse: func(text string) ([]T, error) {
		for field := range strings.SplitSeq(text, ",") {
			field = strings.TrimSpace(field)
			if len(field) > 1 && field[0] == '0' {
				return nil, errors.New("a comma parts the list; write 10000, 10_000 or 1e4")
			}
			value, err := parse(field)
			if err != nil {
				return nil, err
			}
			list = append(list, value)
		}
		return list, nil
	}}, name, usage)
	Complete(cmd, name, choices)
}

// Names adds a list of the names that parse accepts. The first choice is its default.
func Names[T any](cmd *cobra.Command, target *[]string, name string, parse func(string) (T, error), choices ...string) {
	*target = choices[:1]
	List(cmd, target, name, "from "+strings.Join(choices, ", "), func(typed string) (string, error) {
		value, err := parse(typed)
		return fmt.Sprint(value), err
	}, choices...)
}

// NamesOf returns each value as text.
func NamesOf[T any](values []T) (names []string) {
	for _, value := range values {
		names = append(names, fmt.Sprint(value))
	}
	return names
}
