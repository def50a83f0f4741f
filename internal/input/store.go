package input

import (
	"runtime/debug"
	"slices"
	"sort"
)

// A store gathers numbers without the spare copies that append leaves behind,
// which would take several times the memory of the numbers themselves.
type store struct {
	chunks [][]float64
	count  int
}

const (
	maxChunk     = 1 << 20
	releaseEvery = 1 << 21
)

func newChunk(capacity int) []float64 {
	chunk := make([]float64, 0, capacity)
	preferHugePages(chunk)
	return chunk
}

// reserve makes room for n numbers. If they suffice, join copies nothing.
func (s *store) reserve(n int) {
	if len(s.chunks) == 0 {
		s.chunks = append(s.chunks, newChunk(n))
	}
}

func (s *store) add(values []float64) {
	for len(values) > 0 {
		last := len(s.chunks) - 1
		if last < 0 || len(s.chunks[last]) == cap(s.chunks[last]) {
			s.chunks = append(s.chunks, newChunk(max(len(values), min(s.count, maxChunk))))
			last++
		}
		n := min(len(values), cap(s.chunks[last])-len(s.chunks[last]))
		s.chunks[last] = append(s.chunks[last], values[:n]...)
		s.count += n
		values = values[n:]
	}
}

// join returns the numbers as one slice, and spends the store. It hands copied
// chunks back to the system as it goes, so the numbers are never resident twice.
func (s *store) join() []float64 {
	switch len(s.chunks) {
	case 0:
		return nil
	case 1:
		return slices.Clip(s.chunks[0])
	}
	all, released := newChunk(s.count), 0
	for i := range s.chunks {
		all = append(all, s.chunks[i]...)
		s.chunks[i] = nil
		if len(all)-released >= max(releaseEvery, s.count/4) {
			debug.FreeOSMemory()
			released = len(all)
		}
	}
	return all
}

// texts is a list of strings in one allocation.
type texts struct {
	data []byte
	ends []int
}

func (t *texts) push(text []byte) {
	t.data = append(t.data, text...)
	t.ends = append(t.ends, len(t.data))
}

func (t *texts) at(i int) []byte {
	if i == 0 {
		return t.data[:t.ends[0]]
	}
	return t.data[t.ends[i-1]:t.ends[i]]
}

func (t *texts) extend(more *texts) {
	t.ends = roomFor(t.ends, len(more.ends))
	for _, end := range more.ends {
		t.ends = append(t.ends, len(t.data)+end)
	}
	t.data = append(roomFor(t.data, len(more.data)), more.data...)
}

func (t *texts) emptied() texts { return texts{t.data[:0], t.ends[:0]} }

// roomFor grows s by doubling; append would copy a long slice four times as often.
func roomFor[T any](s []T, n int) []T {
	if len(s)+n <= cap(s) {
		return s
	}
	return append(make([]T, 0, 2*len(s)+n), s...)
}

// A sequence is a list of integers kept as arithmetic runs, so that the line
// numbers of a regular file take no memory.
type sequence struct {
	runs  []run
	count int
}

type run struct{ index, value, step int }

func (s *sequence) push(value int) {
	s.count++
	if len(s.runs) > 0 {
		last := &s.runs[len(s.runs)-1]
		steps := s.count - 1 - last.index
		if steps == 1 {
			last.step = value - last.value
		}
		if last.value+steps*last.step == value {
			return
		}
	}
	s.runs = append(s.runs, run{index: s.count - 1, value: value})
}

func (s *sequence) pushRun(value, step, n int) {
	for ; n > 0; n-- {
		s.push(value)
		if s.runs[len(s.runs)-1].step == step {
			s.count += n - 1
			return
		}
		value += step
	}
}

// extend appends more's values, each raised by offset.
func (s *sequence) extend(more *sequence, offset int) {
	for k, r := range more.runs {
		end := more.count
		if k+1 < len(more.runs) {
			end = more.runs[k+1].index
		}
		s.pushRun(r.value+offset, r.step, end-r.index)
	}
}

func (s *sequence) at(i int) int {
	r := s.runs[sort.Search(len(s.runs), func(k int) bool { return s.runs[k].index > i })-1]
	return r.value + (i-r.index)*r.step
}

func (s *sequence) emptied() sequence { return sequence{runs: s.runs[:0]} }
