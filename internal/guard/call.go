package guard

import "fmt"

// Notify calls one of an observer's functions. Its error, or its panic, is returned as the observer's.
func Notify[Event any](listener func(Event) error, event Event) error {
	if err := Call(listener, event); err != nil {
		return fmt.Errorf("observer: %w", err)
	}
	return nil
}

// Call calls a caller's function, and turns its panic into an error.
func Call[T any](function func(T) error, argument T) (err error) {
	defer Recover(&err)
	return function(argument)
}
