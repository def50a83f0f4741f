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

	"github.com/netsim/netsim/internal/text"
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
	completeFlag(cmd, name, choices)
}

func completeFlag(cmd *cobra.Command, name string, choices []string) {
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
	if err != nil || !(x >= 1 && x <= min(1<<53-1, math.MaxInt)) || x != math.Trunc(x) {
		return 0, errors.New("it must be a whole number, at least 1")
	}
	return int(x), nil
}

// addShareFlag adds a flag that takes a number between 0 and 1.
func addShareFlag(cmd *cobra.Command, target *float64, name, usage string) {
	cmd.Flags().Var(&parsedValue[float64]{target, func(typed string) (float64, error) {
		share, err := strconv.ParseFloat(typed, 64)
		if err != nil || !(share > 0 && share < 1) {
			return 0, errors.New("it must be a number between 0 and 1")
		}
		return share, nil
	}, "float", text.Exact(*target)}, name, usage)
}

// addTextFlag adds a flag that names something. An empty value, as from an unset shell
// variable, is refused, since it would mean the same as no flag.
func addTextFlag(cmd *cobra.Command, target *string, name, usage string) {
	cmd.Flags().Var(&parsedValue[string]{target: target, parse: func(text string) (string, error) {
		if strings.TrimSpace(text) == "" {
			return "", errors.New("it must not be empty")
		}
		return text, nil
	}}, name, usage)
}

// addListFlag adds a flag that takes values with commas between them, and may be
// repeated. Its default is the target's present value.
func addListFlag[T any](cmd *cobra.Command, target *[]T, name, usage string, parse func(string) (T, error), choices ...string) {
	var list []T
	cmd.Flags().Var(&parsedValue[[]T]{target: target, kind: "list", text: strings.Join(namesOf(*target), ","), parse: func(text string) ([]T, error) {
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
	completeFlag(cmd, name, choices)
}

// addNamesFlag adds a list of the names that parse accepts. The first choice is its default.
func addNamesFlag[T any](cmd *cobra.Command, target *[]string, name string, parse func(string) (T, error), choices ...string) {
	*target = choices[:1]
	addListFlag(cmd, target, name, "from "+strings.Join(choices, ", "), func(typed string) (string, error) {
		value, err := parse(typed)
		return fmt.Sprint(value), err
	}, choices...)
}

func namesOf[T any](values []T) (names []string) {
	for _, value := range values {
		names = append(names, fmt.Sprint(value))
	}
	return names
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

// addCoresFlag adds --cores, which takes effect before the command runs.
func addCoresFlag(cmd *cobra.Command) {
	cmd.Flags().Var(&parsedValue[int]{new(int), coresParser(cmd), "int", "0"}, "cores", "use at most this many cores (default: all)")
}

// useCoresOf applies a command's --cores, or else $GOMAXPROCS, as far as the machine allows.
func useCoresOf(cmd *cobra.Command) {
	cores := runtime.GOMAXPROCS(0)
	if flag := cmd.Flag("cores"); flag != nil && flag.Changed {
		if value, ok := flag.Value.(*parsedValue[int]); ok {
			cores = *value.target
		}
	}
	runtime.GOMAXPROCS(min(cores, machineCores()))
}

// coresParser reads a number of cores, and lowers it to what the machine has.
func coresParser(cmd *cobra.Command) func(string) (int, error) {
	return func(typed string) (int, error) {
		cores, err := parseCount(typed)
		if most := machineCores(); cores > most {
			note(cmd, "--cores %d is more than this machine has; using %d", cores, most)
			cores = most
		}
		return cores, err
	}
}

// machineCores allows for a container's share, and ignores $GOMAXPROCS.
func machineCores() int {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	runtime.SetDefaultGOMAXPROCS()
	return runtime.GOMAXPROCS(0)
}
