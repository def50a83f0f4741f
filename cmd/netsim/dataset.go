package main

import (
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/source"
	"github.com/netsim/netsim/pointio"
)

// dataset goes when the commands have moved to source.Dataset.
type dataset struct {
	*source.Dataset
	table *pointio.Table
}

func (d *dataset) onEarth() bool                            { return d.OnEarth() }
func (d *dataset) explain(err error) error                  { return d.Explain(err) }
func (d *dataset) describe(s *summary)                      { d.Describe(s) }
func (d *dataset) length(x float64, digits int) string      { return d.Length(x, digits) }
func (d *dataset) center(ball geom.Ball, digits int) string { return d.Center(ball, digits) }
func columnList(names []string) string                      { return source.ColumnList(names) }
func (f *generatorFlags) columns() []string                 { return source.GeneratedColumns(f.Spec) }

const maxShownCoordinates = source.MaxShownCoordinates
