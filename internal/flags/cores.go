package flags

import (
	"runtime"

	"github.com/spf13/cobra"
)

// Cores adds --cores, which takes effect before the command runs.
func Cores(cmd *cobra.Command) {
	cmd.Flags().Var(&parsedValue[int]{new(int), CoresParser(cmd), "int", "0"}, "cores", "use at most this many cores (default: all)")
}

// UseCores applies a command's --cores, or else $GOMAXPROCS, as far as the machine allows.
func UseCores(cmd *cobra.Command) {
	cores := runtime.GOMAXPROCS(0)
	if flag := cmd.Flag("cores"); flag != nil && flag.Changed {
		if value, ok := flag.Value.(*parsedValue[int]); ok {
			cores = *value.target
		}
	}
	runtime.GOMAXPROCS(min(cores, MachineCores()))
}

// CoresParser reads a number of cores, and lowers it to what the machine has.
func CoresParser(cmd *cobra.Command) func(string) (int, error) {
	return func(typed string) (int, error) {
		cores, err := ParseCount(typed)
		if most := MachineCores(); cores > most {
			cmd.PrintErrf("note: --cores %d is more than this machine has; using %d\n", cores, most)
			cores = most
		}
		return cores, err
	}
}

// MachineCores allows for a container's share, and ignores $GOMAXPROCS.
func MachineCores() int {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	runtime.SetDefaultGOMAXPROCS()
	return runtime.GOMAXPROCS(0)
}
