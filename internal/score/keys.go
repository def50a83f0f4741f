package score

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/names"
	"github.com/netsim/netsim/internal/report"
)

// figures shows the numbers that are null or missing, which would otherwise be read as 0.
type figures struct {
	Center, Matrix, Root []*float64
	Radius               *float64
	Centers              []figures
}

func (f figures) lacksAny() bool {
	return f.Radius == nil || len(f.Center)+len(f.Centers) == 0 ||
		slices.Contains(slices.Concat(f.Center, f.Matrix, f.Root), nil) || slices.ContainsFunc(f.Centers, figures.lacksAny)
}

func decode(object []byte) (keys report.Solved, err error) {
	var given figures
	if err = json.Unmarshal(object, &keys); err == nil {
		err = json.Unmarshal(object, &given)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return keys, fmt.Errorf("%q cannot be a JSON %s", wrong.Field[strings.LastIndex(wrong.Field, ".")+1:], wrong.Value)
	}
	if err == nil && given.lacksAny() {
		err = errors.New(`it has no whole "center" and "radius", so it is not a result of solve or run`)
	}
	return keys, err
}

func checkAlike(a, b report.Solved) error {
	switch {
	case b.Columns != nil && len(b.Columns) != b.Dim:
		return fmt.Errorf("it names %d columns, and the dimension is %d", len(b.Columns), b.Dim)
	case a.Divergence != b.Divergence || a.Side != b.Side || a.Dim != b.Dim || !slices.Equal(a.Columns, b.Columns) ||
		a.CRS != b.CRS || a.RadiusColumn != b.RadiusColumn || (a.Group == nil) != (b.Group == nil):
		return errors.New("its columns, divergence or grouping are not those of the first result; score against one at a time")
	}
	return nil
}

func measureOf(keys report.Solved) (geom.Divergence, geom.Side, error) {
	divergence, err := names.Parse("divergence", keys.Divergence, append(geom.Divergences(), geom.GreatCircle{})...)
	if err != nil {
		return nil, 0, err
	}
	if geom.TraitsOf(divergence).Whitens {
		divergence = geom.Mahalanobis{Matrix: keys.Matrix, Root: keys.Root}
	}
	if geom.TraitsOf(divergence).NeedsFit && keys.Radius > 0 {
		return nil, 0, errors.New(`this mahalanobis ball has no "matrix", which netsim 0.1.0 did not store; solve it again`)
	}
	side, err := geom.ParseSide(keys.Side)
	return divergence, side, err
}
