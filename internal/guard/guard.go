// Package guard keeps a panic in a caller's code, such as a divergence or an observer,
// from ending the program.
package guard

import "fmt"

// Recover turns a panic into an error, when it is deferred. The error wraps the
// panic's value if that is one.
func Recover(err *error) {
	switch cause := recover().(type) {
	case nil:
	case error:
		*err = fmt.Errorf("panic: %w", cause)
	default:
		*err = fmt.Errorf("panic: %v", cause)
	}
}
