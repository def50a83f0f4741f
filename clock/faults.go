package clock

import "sync"

// Faults is where a goroutine leaves an error, before it completes its phase as usual.
// The zero value has none.
type Faults struct {
	mutex sync.Mutex
	index int
	err   error
}

// NoMember is the index of a fault that is not one member's.
const NoMember = -1

// Record notes an error, unless it is nil. Of several it keeps that with the lowest
// index, so the one reported does not depend on which goroutine ran first.
func (f *Faults) Record(index int, err error) {
	if err == nil {
		return
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.err == nil || index < f.index {
		f.index, f.err = index, err
	}
}

// Err returns the error kept, or nil.
func (f *Faults) Err() error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.err
}
