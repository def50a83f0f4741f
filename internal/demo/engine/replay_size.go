package engine

import (
	"encoding/json"
	"math"
	"slices"

	"github.com/netsim/netsim/internal/scene"
	"github.com/netsim/netsim/solver"
)

// What a replay leaves out, to stay small.

// frameCount returns how many frames fit, if each has a ball as large as the last.
func frameCount(run scene.Run, final *result) int {
	const bytesAPoint, otherBytes = 14, 4000
	n := min(run.Points.Len(), MaxPoints)
	fit := min(replayBytes/(size(final)+bytesAPoint*n+otherBytes+20*len(final.Ball.Center)), maxMeasureWork/(n*run.Points.Dim())/max(run.Config.Centers, 1))
	return max(minReplayFrames, min(fit, maxReplayFrames))
}

// size returns the bytes that a value takes in the page.
func size(value any) int {
	encoded, _ := json.Marshal(value) // a fault shows when the page is written
	return len(encoded)
}

// shrink drops frames until they fit beside the stage, for frameCount only estimates.
// The first and the last stay.
func shrink(shown *stage, frames []*frame) []*frame {
	if size(shown) > replayBytes*2/3 {
		shown.Cells, shown.Edges = nil, nil
	}
	excess := size(shown) + size(frames) - replayBytes
	// It takes every other frame, from the end, since the early cycles teach the most.
	for k := len(frames) - 2; excess > 0 && len(frames) > 2; k -= 2 {
		if k < 1 {
			k = len(frames) - 2
		}
		excess -= size(frames[k])
		frames = slices.Delete(frames, k, k+1)
	}
	return frames
}

// spread returns at most count of the cycles: the first, the last, and between them
// every one at first and then steps that grow in proportion.
func spread(cycles []solver.UpdateEvent, count int) (chosen []solver.UpdateEvent) {
	due := 0.0
	for k, event := range cycles {
		left := count - len(chosen) - 1
		if k == len(cycles)-1 || left > 0 && (float64(event.Cycle) >= due || len(cycles)-k-1 <= left) {
			chosen = append(chosen, event)
			growth := math.Pow(float64(cycles[len(cycles)-1].Cycle)/float64(event.Cycle), 1/float64(left))
			due = math.Floor(float64(event.Cycle) * growth)
		}
	}
	return chosen
}

// sample picks at most MaxPoints points: the winners, the contact points, one from
// each part of the picture so that no stray is lost, and the rest at even steps.
func sample(p *painter, cycles []solver.UpdateEvent) (picked []int) {
	const gridSide, mostContacts = 30, 200
	for _, event := range cycles {
		picked = append(picked, event.Winner)
	}
	picked = append(picked, p.exact.Support[:min(len(p.exact.Support), mostContacts)]...)
	for _, bin := range scene.Thin(p.view.Points, scene.Bounds(p.view.Points), gridSide) {
		picked = append(picked, bin.First)
	}
	rest := MaxPoints - len(picked)
	for k := range rest {
		picked = append(picked, k*len(p.view.Points)/rest)
	}
	slices.Sort(picked)
	return slices.Compact(picked)
}
