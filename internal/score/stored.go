// Package score measures rows against the balls of a stored result.
package score

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/report"
)

// Result is the balls of a stored result, in its order.
type Result struct {
	Name   string
	Balls  []geom.Ball
	Groups []string      // of each ball, or nil
	first  report.Solved // for what the balls were fitted to
}

// Read reads what solve or run printed with --json: one result, or one for each group.
// It passes over the lines of a trace. It returns as soon as ctx is cancelled, though a
// call to r.Read that is blocked then stays in flight.
func Read(ctx context.Context, name string, r io.Reader) (*Result, error) {
	var result *Result
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = read(ctx, name, r)
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func read(ctx context.Context, name string, r io.Reader) (*Result, error) {
	result := &Result{Name: name}
	decoder := json.NewDecoder(transform.NewReader(r, unicode.BOMOverride(transform.Nop))) // PowerShell saves UTF-16
	for count := 1; ; count++ {
		var object json.RawMessage
		var trace struct{ Cycle *int }
		err := decoder.Decode(&object)
		if err == nil {
			err = json.Unmarshal(object, &trace)
		}
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case errors.Is(err, io.EOF) && len(result.Balls) > 0:
			return result, nil
		case errors.Is(err, io.EOF) && count > 1:
			return nil, fmt.Errorf("%s is a trace with no result; save what netsim run --json prints", name)
		case err != nil && count == 1:
			return nil, fmt.Errorf("%s is not a JSON result (%w); save one with netsim solve FILE --json", name, err)
		case err == nil && trace.Cycle == nil:
			err = result.add(object)
		}
		if err != nil && count > 1 {
			err = fmt.Errorf("object %d: %w", count, err)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
}

func (r *Result) add(object []byte) error {
	keys, err := decode(object)
	if err != nil {
		return err
	}
	centers := keys.Centers
	if len(centers) == 0 {
		centers = []report.Center{{Center: keys.Center, Radius: keys.Radius}}
	}
	keys.Dim = cmp.Or(keys.Dim, len(centers[0].Center))
	if len(r.Balls) == 0 {
		r.first = keys
	}
	if err := checkAlike(r.first, keys); err != nil {
		return err
	}
	divergence, side, err := measureOf(keys)
	if err != nil {
		return err
	}
	for _, stored := range centers {
		if len(stored.Center) != keys.Dim {
			return fmt.Errorf("a centre has %d coordinates, and the dimension is %d", len(stored.Center), keys.Dim)
		}
		ball, err := geom.NewBall(stored.Center, stored.Radius, divergence, side)
		if err != nil {
			return err
		}
		if r.Balls = append(r.Balls, ball); keys.Group != nil {
			r.Groups = append(r.Groups, *keys.Group)
		}
	}
	return nil
}
