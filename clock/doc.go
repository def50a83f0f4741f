// Package clock steps goroutines through the phases of a cycle. It knows no geometry.
//
// A [Barrier] wakes a group of goroutines, and waits until all have finished. Read
// [Central] first; [Relay], [Broadcast] and [Handoff] do the same job in other ways.
//
// A [Clock] runs its phases in order, and only between steps looks at the context and
// at the [Faults]. So a goroutine never waits for two things: it wakes, works and reports.
package clock
