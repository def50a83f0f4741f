package analysis

import "sync"

// counter returns a function that counts one more job done out of a total, and tells
// the listener, if there is one. Many goroutines may call it.
func counter(total int, listener func(done, total int)) func() {
	var mutex sync.Mutex
	done := 0
	return func() {
		if listener != nil {
			mutex.Lock()
			defer mutex.Unlock()
			done++
			listener(done, total)
		}
	}
}
