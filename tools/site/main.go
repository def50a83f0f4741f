// Site builds the teaching page as a folder of static files, for any web host. From the
// root of the checkout:
//
//	go run ./tools/site dist/site
package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/netsim/netsim/internal/demo"
)

func main() {
	if len(os.Args) != 2 || strings.HasPrefix(os.Args[1], "-") {
		fmt.Fprintln(os.Stderr, "usage: go run ./tools/site FOLDER")
		os.Exit(2)
	}
	if err := demo.BuildSite(context.Background(), os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
}
