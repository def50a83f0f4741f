package demo

import "time"

// The limits keep a class from exhausting the lecturer's laptop. docs/demo.md states them.
const (
	maxViewers    = 64
	maxPoints     = 2000
	maxMeshPoints = 256 // a mesh holds n² messages
	maxDim        = 1000
	maxNumbers    = 200_000
	maxFileBytes  = 4 << 20 // before and after decompression
	// maxRequestBytes has room for the largest file in base64.
	maxRequestBytes = 6 << 20

	// A request for more cycles gets those that fit, so that the picture keeps moving.
	frameBudget = 15 * time.Millisecond
	// A viewer that takes longer to accept a reply is dropped.
	writeTimeout = 30 * time.Second
)
