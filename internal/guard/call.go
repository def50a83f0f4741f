package guard

// Call calls a caller's function, and turns its panic into an error.
func Call[T any](function func(T) error, argument T) (err error) {
	defer Recover(&err)
	return function(argument)
}
