package pointio_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/netsim/netsim/pointio"
)

func ExampleRead() {
	file := strings.NewReader("city;latitude;longitude;people\nOslo;59,91;10,75;717710\nLima;12,06 S;77,04 W;9943800\n")
	table, err := pointio.Read(context.Background(), "cities.csv", file, pointio.Options{})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(table.Columns, table.Geo, table.Coords, table.Label(1), table.Unused)
	// Output: [longitude latitude] true [10.75 59.91 -77.04 -12.06] Lima [people]
}
