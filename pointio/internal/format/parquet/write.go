package parquet

import (
	"bufio"
	"errors"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding"
	spec "github.com/parquet-go/parquet-go/format"

	"github.com/netsim/netsim/pointio/internal/format"
)

// write copies the kept rows, with the schema and the metadata.
func (p *file) write(w *bufio.Writer, kept []format.Kept) (err error) {
	defer recoverDamage(&err)
	p.spent = 0
	for _, l := range p.leaves { // those that were not needed are still unchecked
		for group := range p.RowGroups() {
			l.check(group)
		}
	}
	out := parquet.NewWriter(w, parquet.NewSchema(p.Schema().Name(), p.afresh(p.Root())), parquet.Compression(&parquet.Snappy))
	for _, entry := range p.Metadata().KeyValueMetadata {
		out.SetKeyValueMetadata(entry.Key, entry.Value)
	}
	rows := parquet.NewReader(p.File)
	defer rows.Close()
	next := make([]parquet.Row, 1)
	for row := 1; len(kept) > 0 && err == nil; row++ {
		if n, err := rows.ReadRows(next); n == 0 {
			panic(err)
		}
		if kept[0].Row == row {
			_, err = out.WriteRows(next)
			kept = kept[1:]
		}
	}
	return errors.Join(err, out.Close())
}

// A freshColumn is a column of the file, to write again. The library would take an
// encoding of its levels for that of its values, and forget that it is float16.
type freshColumn struct {
	*parquet.Column
	fields []parquet.Field
	kind   parquet.Type
}

func (c freshColumn) Encoding() encoding.Encoding { return nil }
func (c freshColumn) Fields() []parquet.Field     { return c.fields }
func (c freshColumn) Type() parquet.Type          { return c.kind }

type float16Type struct{ parquet.Type }

func (float16Type) LogicalType() *spec.LogicalType {
	return &spec.LogicalType{Value: &spec.Float16Type{}}
}

func (p *file) afresh(column *parquet.Column) freshColumn {
	c := freshColumn{Column: column, kind: column.Type()}
	for _, child := range column.Columns() {
		c.fields = append(c.fields, p.afresh(child))
	}
	if column.Leaf() {
		if _, ok := p.leaves[column.Index()].logical.(*spec.Float16Type); ok {
			c.kind = float16Type{c.kind}
		}
	}
	return c
}
