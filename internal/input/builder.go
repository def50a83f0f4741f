package input

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var errNoPoints = errors.New("no points: there are no rows of data")

// A builder joins batches, in order, into a table, and enforces the limits.
type builder struct {
	opts  Options
	size  int64 // of the input in bytes, or 0 if unknown
	table *Table

	values, radii store
	groupIndex    map[string]int32
	rowCount      int
	keptCount     int
	firstSkipped  *fault
}

// start chooses the layout; see chooseLayout.
func (b *builder) start(cs columns, given []int) (*layout, error) {
	l, err := chooseLayout(cs, given, b.opts)
	if err == nil {
		l.describe(b.table)
	}
	return l, err
}

// checkLimits refuses an input with this many points and skipped rows.
func (b *builder) checkLimits(points, skipped int) error {
	if b.opts.MaxRows > 0 && points > b.opts.MaxRows {
		return fmt.Errorf("%w: the limit is %d", ErrTooManyRows, b.opts.MaxRows)
	}
	if points+skipped > b.opts.MaxNumbers/b.table.Dim {
		return fmt.Errorf("more than the limit of %d numbers; split it, or choose fewer columns with --columns", b.opts.MaxNumbers)
	}
	return nil
}

// expect makes room for about this many points, if the limits allow them.
func (b *builder) expect(points int) {
	if b.checkLimits(points, 0) == nil {
		b.values.reserve(points * b.table.Dim)
	}
}

// merge appends a batch that began after linesBefore lines.
func (b *builder) merge(next *batch, linesBefore int) error {
	t := b.table
	t.Skipped += next.rowCount - next.keptCount
	if err := b.checkLimits(t.rows.count+next.rows.count, t.Skipped); err != nil {
		return err
	}
	if f := next.fault; f != nil {
		b.locate(f, linesBefore)
		if f.skippable && !b.opts.NeedsAllRows {
			return fmt.Errorf("%w (--skip-invalid drops such rows)", f)
		}
		return f
	}
	if b.firstSkipped == nil && next.firstSkipped != nil {
		b.firstSkipped = next.firstSkipped
		b.locate(b.firstSkipped, linesBefore)
	}
	b.values.add(next.values)
	b.radii.add(next.radii)
	if next.group != none {
		b.mergeGroups(next)
	}
	t.rows.extend(&next.rows, b.rowCount)
	t.lines.extend(&next.lines, linesBefore)
	t.entries.extend(&next.entries, b.keptCount)
	t.labels.extend(&next.labels)
	t.sources.extend(&next.sources)
	b.rowCount += next.rowCount
	b.keptCount += next.keptCount
	return nil
}

func (b *builder) locate(f *fault, linesBefore int) {
	f.line += linesBefore
	if f.row > 0 {
		f.row += b.rowCount
	}
}

func (b *builder) mergeGroups(next *batch) {
	t := b.table
	if b.groupIndex == nil {
		b.groupIndex = map[string]int32{}
	}
	t.Groups = roomFor(t.Groups, next.rows.count)
	group, previous := int32(0), none
	for i := range next.rows.count {
		if entry := next.entries.at(i); entry != previous {
			name, known := next.groups.at(entry), false
			if group, known = b.groupIndex[string(name)]; !known {
				group = int32(len(t.GroupNames))
				t.GroupNames = append(t.GroupNames, string(name))
				b.groupIndex[t.GroupNames[group]] = group
			}
			previous = entry
		}
		t.Groups = append(t.Groups, group)
	}
}

func (b *builder) note(format string, args ...any) {
	b.table.Notes = append(b.table.Notes, fmt.Sprintf(format, args...))
}

// noteLookalikeGroups tells of the first two groups that a person would take for one.
func (b *builder) noteLookalikeGroups() {
	seen := make(map[string]string, len(b.table.GroupNames))
	for _, name := range b.table.GroupNames {
		folded := strings.ToLower(strings.TrimRight(norm.NFKC.String(name), ". "))
		if other, found := seen[folded]; found {
			b.note("%s and %s look alike but are written differently, so they are two groups", quote(other), quote(name))
			return
		}
		seen[folded] = name
	}
}

// finish completes the table, whose rows write can write again.
func (b *builder) finish(write rowWriter) error {
	t := b.table
	switch {
	case b.keptCount > 0:
	case b.firstSkipped != nil:
		return fmt.Errorf("no points: every row is invalid, the first at %w", b.firstSkipped)
	default:
		return errNoPoints
	}
	if f := b.firstSkipped; f != nil {
		b.note("skipped %s, the first at %v", plural(t.Skipped, "row"), f)
	}
	b.noteLookalikeGroups()
	t.Coords, t.Radii = b.values.join(), b.radii.join()
	if b.opts.KeepSource {
		t.write = write
	}
	return nil
}
