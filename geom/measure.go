package geom

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"

	"github.com/netsim/netsim/internal/metric"
	"github.com/netsim/netsim/internal/names"
)

// Measure is the divergence and the side that a ball measures with. The zero value is
// Euclidean. It goes through JSON and gob whole, as in
//
//	{"divergence": "mahalanobis", "side": "first", "matrix": [2, 0, 0, 1]}
//
// except that a [Generator], which is code, fails to encode.
type Measure metric.Ruler

// NewMeasure returns the measure for points of a dimension.
func NewMeasure(divergence Divergence, side Side, dim int) (Measure, error) {
	if side != First && side != Second {
		return Measure{}, fmt.Errorf("unknown side %d", side)
	}
	if divergence == nil || divergence == (Euclidean{}) {
		return Measure(metric.Ruler{}.For(nil, side == Second)), nil
	}
	if _, isGenerator := divergence.(*Generator); !isGenerator && reflect.TypeOf(divergence).Kind() == reflect.Pointer {
		return Measure{}, fmt.Errorf("the divergence is a %T; pass it by value", divergence)
	}
	ruler, err := divergence.ruler(dim)
	if err != nil {
		return Measure{}, err
	}
	return Measure(ruler.For(divergence, side == Second)), nil
}

// Divergence returns the divergence, which is never nil. A [Mahalanobis] has its matrix.
func (m Measure) Divergence() Divergence {
	if source, _ := (*metric.Ruler)(&m).MadeFor(); source != nil {
		return source.(Divergence)
	}
	return Euclidean{}
}

// Side returns the side.
func (m Measure) Side() Side {
	if _, second := (*metric.Ruler)(&m).MadeFor(); second {
		return Second
	}
	return First
}

func (m Measure) String() string { return fmt.Sprintf("%v, %v side", m.Divergence(), m.Side()) }

type storedMeasure struct {
	Divergence string    `json:"divergence"`
	Side       string    `json:"side"`
	Matrix     []float64 `json:"matrix,omitempty"`
	Root       []float64 `json:"root,omitempty"`
}

// MarshalJSON implements [json.Marshaler].
func (m Measure) MarshalJSON() ([]byte, error) {
	divergence := m.Divergence()
	if divergence.traits().Domain == Custom {
		return nil, fmt.Errorf("the divergence %v is code, which cannot be encoded; store the centre and the radius, for geom.NewBall", divergence)
	}
	fitted, _ := divergence.(Mahalanobis)
	return json.Marshal(storedMeasure{divergence.String(), m.Side().String(), fitted.Matrix, fitted.Root})
}

// UnmarshalJSON implements [json.Unmarshaler].
func (m *Measure) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	var stored storedMeasure
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	divergence, err := names.Parse("divergence", stored.Divergence, append(Divergences(), GreatCircle{})...)
	if err != nil {
		return err
	}
	side, err := ParseSide(stored.Side)
	if err != nil {
		return err
	}
	dim := divergence.traits().Dim
	if divergence.traits().Whitens {
		divergence = Mahalanobis{Matrix: stored.Matrix, Root: stored.Root}
		dim = max(1, int(math.Sqrt(float64(max(len(stored.Matrix), len(stored.Root))))))
	}
	*m, err = NewMeasure(divergence, side, dim)
	return err
}

// MarshalText gives the JSON, for the encoders that would otherwise see no fields.
func (m Measure) MarshalText() ([]byte, error) { return m.MarshalJSON() }

// UnmarshalText reads what MarshalText wrote.
func (m *Measure) UnmarshalText(data []byte) error { return m.UnmarshalJSON(data) }

// GobEncode implements gob.GobEncoder.
func (m Measure) GobEncode() ([]byte, error) { return m.MarshalJSON() }

// GobDecode implements gob.GobDecoder.
func (m *Measure) GobDecode(data []byte) error { return m.UnmarshalJSON(data) }
