package input

import "strconv"

const (
	maxNesting = 4   // anything deeper is one cell of text
	maxPrefix  = 256 // likewise under a longer key, which every part would repeat
)

// A flattener spreads a JSON row over columns: {"at": {"x": 1}, "v": [2, 3]}
// fills at.x, v.1 and v.2.
type flattener struct {
	columns columns
	paths   []string // of each column
	index   map[string]int
	frozen  bool // new paths no longer make columns

	cells    [][]byte
	filled   []int  // the cells that this row has set
	repeated string // a path that this row has twice
	stranger string // a path of this row that holds a number and has no column
	path     []byte
}

func (f *flattener) addColumn(path, name string) int {
	j := len(f.columns)
	f.index[path] = j
	f.columns, f.paths, f.cells = append(f.columns, newColumn(j, name)), append(f.paths, path), append(f.cells, nil)
	return j
}

func (f *flattener) clear() {
	for _, j := range f.filled {
		f.cells[j] = nil
	}
	f.filled, f.path, f.repeated, f.stranger = f.filled[:0], f.path[:0], "", ""
}

// flatten sets the cells for the parts of v, under f.path, and counts the parts.
func (f *flattener) flatten(v value, depth int) (n int) {
	prefix := len(f.path)
	for key, part := range v.parts() {
		if key == nil {
			f.path = appendElement(f.path[:prefix], n)
		} else {
			f.path = append(f.path[:prefix], key.cell()...)
		}
		f.place(part, depth)
		n++
	}
	f.path = f.path[:prefix]
	return n
}

// place sets the cell at f.path, or those under it.
func (f *flattener) place(v value, depth int) {
	if v.isContainer() && depth < maxNesting && len(f.path) < maxPrefix {
		f.path = append(f.path, '.')
		f.flatten(v, depth+1)
	} else {
		f.set(f.path, v.cell())
	}
}

func (f *flattener) set(path, cell []byte) {
	// Rows nearly always list their keys in the same order, which saves the map.
	j := 0
	if len(f.filled) > 0 {
		j = f.filled[len(f.filled)-1] + 1
	}
	if j >= len(f.paths) || f.paths[j] != string(path) {
		var known bool
		if j, known = f.index[string(path)]; !known {
			if j = f.meet(path, cell); j == none {
				return
			}
		}
	}
	if f.cells[j] != nil {
		f.repeated = f.paths[j]
		return
	}
	f.cells[j], f.filled = cell, append(f.filled, j)
}

// setKey sets the cell for the row's own key, which is never a coordinate.
func (f *flattener) setKey(key []byte) {
	const path = "\x00key" // apart from any key inside the row
	if _, known := f.index[path]; !known && !f.frozen {
		j := f.addColumn(path, "key")
		f.columns[j].meaning = meansIndex
	}
	f.set([]byte(path), key)
}

// meet returns the column for a new path, or none if it is too late for one.
func (f *flattener) meet(path, cell []byte) int {
	if f.frozen || len(f.columns) == maxColumns {
		if isNumber(cell) {
			f.stranger = string(path)
		}
		return none
	}
	name := string(path)
	if name == strconv.Itoa(len(f.columns)+1) {
		return f.addColumn(name, "") // an element of an array
	}
	return f.addColumn(name, name)
}

// appendElement appends the path of an array's element j.
func appendElement(path []byte, j int) []byte {
	if j < 9 {
		return append(path, byte('1'+j))
	}
	return strconv.AppendInt(path, int64(j+1), 10)
}
