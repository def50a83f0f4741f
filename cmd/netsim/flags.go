package main

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

// parsedValue is a flag whose text a function parses, so that a bad value is
// refused before the command runs.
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

// addParsedFlag adds a flag whose default is the target's present value. The
// choices, if any, are what the shell completes.
func addParsedFlag[T any](cmd *cobra.Command, target *T, name, usage string, parse func(string) (T, error), choices ...string) {
	cmd.Flags().Var(&parsedValue[T]{target, parse, "name", fmt.Sprint(*target)}, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

// addChoiceFlag adds a flag that takes one of a few words.
func addChoiceFlag(cmd *cobra.Command, target *string, name, usage string, choices ...string) {
	addParsedFlag(cmd, target, name, usage, func(text string) (string, error) {
		if !slices.Contains(choices, text) {
			return "", errors.New("choose from " + strings.Join(choices, ", "))
		}
		return text, nil
	}, choices...)
}

// addCountFlag adds a flag that takes a whole number from 1 up. A default of 0 means "not given".
func addCountFlag(cmd *cobra.Command, target *int, name, usage string) {
	cmd.Flags().Var(&parsedValue[int]{target, parseCount, "int", strconv.Itoa(*target)}, name, usage)
}

// parseCount also reads 1e6 and 1_000_000.
func parseCount(text string) (int, error) {
	x, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	if err != nil || !(x >= 1 && x < 1<<53) || x != math.Trunc(x) {
		return 0, errors.New("it must be a whole number, at least 1")
	}
	return int(x), nil
}

// refuseFlags returns a usage error if any of the named flags was given. The reason
// follows the flag's name.
func refuseFlags(cmd *cobra.Command, reason string, names ...string) error {
	for _, name := range names {
		if cmd.Flags().Changed(name) {
			return usagef("--%s %s", name, reason)
		}
	}
	return nil
}

func addJSONFlag(cmd *cobra.Command, target *bool) {
	cmd.Flags().BoolVar(target, "json", false, "print JSON, one object a line")
}

func addEngineFlag(cmd *cobra.Command, target *string, usage string, engines ...string) {
	*target = engines[0]
	addChoiceFlag(cmd, target, "engine", usage, engines...)
}

// maxCores keeps a slip of the keyboard from making the runtime allocate for millions.
const maxCores = 1024

func addCoresFlag(cmd *cobra.Command, target *int) {
	addCountFlag(cmd, target, "cores", "use this many cores (default: all)")
}

// useCores applies --cores.
func useCores(cores int) error {
	if cores > maxCores {
		return usagef("--cores is %d; the limit is %d", cores, maxCores)
	}
	runtime.GOMAXPROCS(cores) // 0 changes nothing
	return nil
}
