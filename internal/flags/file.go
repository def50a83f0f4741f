package flags

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// Extension returns a path's extension in lower case, without the dot.
func Extension(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

// File adds a flag for an output whose extension chooses its format.
func File(cmd *cobra.Command, target *string, name, shorthand, usage string, extensions ...string) {
	list := "." + strings.Join(extensions, ", .")
	cmd.Flags().VarP(&parsedValue[string]{target: target, kind: "file", parse: func(path string) (string, error) {
		if !slices.Contains(extensions, Extension(path)) {
			return "", fmt.Errorf("the name must end in one of %s", list)
		}
		return path, nil
	}}, name, shorthand, usage+" ("+list+")")
	_ = cmd.MarkFlagFilename(name, extensions...) // the flag exists
}
