package solver

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// basis is a dual active-set method (after Wolfe, 1976). Given points z with heights
// b, it finds the weights w ≥ 0, summing to 1, that maximise
//
//	Σ w·b - |Σ w·z|²
//
// With b = |z|² that is the squared radius of the smallest ball, whose centre is
// the mean Σ w·z. A point's price b - 2 z·mean is then its squared distance, less a
// constant. At the optimum the members' prices are level, and no price is above them.
type basis struct {
	dim          int
	ids          []int
	points       []float64 // a row for each member
	heights      []float64
	weights      []float64
	prices       []float64
	mean         []float64
	level        float64 // the members' weighted mean price
	highestPrice float64 // their highest
	slack        float64 // what rounding alone can add to a price
	gram         gram
	// changes counts the changes since the prices were last levelled.
	changes int
	churn   churn

	step, move []float64 // the change of the weights, and of the mean
}

// slackShare of the greatest height covers the few roundings in a difference of prices.
const slackShare = 0x1p-49

// init makes the basis empty, and returns a spare vector. One allocation serves a
// small problem; a large one outgrows it.
func (s *basis) init(dim int) (spare []float64) {
	room := min(dim+2, 16)
	arena := make([]float64, (room+3)*dim+7*room+room*room/2)
	carve := func(length, capacity int) (part []float64) {
		part, arena = arena[:length:capacity], arena[capacity:]
		return part
	}
	s.dim, s.ids = dim, make([]int, 0, room)
	s.points, s.mean, s.move = carve(0, room*dim), carve(dim, dim), carve(dim, dim)
	s.heights, s.weights, s.prices, s.step = carve(0, room), carve(0, room), carve(0, room), carve(0, room)
	s.gram = gram{lower: carve(0, room*room/2), pivots: carve(0, room), ones: carve(0, room), scratch: carve(0, room)}
	return carve(dim, dim)
}

func (s *basis) empty() {
	s.ids, s.points, s.heights, s.weights, s.slack = s.ids[:0], s.points[:0], s.heights[:0], s.weights[:0], 0
	s.changes, s.churn = 0, churn{}
	s.gram.empty()
}

// enter adds a member. After members with weight have entered, call restart.
func (s *basis) enter(id int, point []float64, height, weight float64) {
	if used := len(s.points); used == cap(s.points) {
		// Copying the rows is dear, so grow eightfold up to a megabyte, and then double.
		s.points = slices.Grow(s.points, min(7*used, max(used, 1<<17)))
	}
	s.ids, s.points = append(s.ids, id), append(s.points, point...)
	s.heights, s.weights = append(s.heights, height), append(s.weights, weight)
	s.slack = max(s.slack, height*slackShare)
	s.factor(len(s.ids) - 1)
}

// factor adds member k to the factorisation of those before it.
func (s *basis) factor(k int) {
	s.step = resized(s.step, k+1)
	dots(s.step, s.points, s.points[k*s.dim:][:s.dim])
	s.gram.append(s.step)
	pivot, diagonal := &s.gram.pivots[k], s.step[k]
	switch least := diagonal * 0x1p-90; {
	case k > s.dim:
		s.churn.dependent++
		*pivot = least // not 0, so that it can be divided by
	case *pivot < diagonal*1e-8:
		// The pivot is the member's squared distance from the others' span, and a
		// subtraction has lost its digits. The distance itself still has them.
		s.churn.dependent++
		s.gram.dependence(s.step)
		combine(s.move, s.points, s.step)
		*pivot = dot(s.move, s.move) + math.Pow(floats.Sum(s.step), 2) + least
	}
}

func (s *basis) leave(k int) {
	s.ids, s.points = without(s.ids, k, 1), without(s.points, k*s.dim, s.dim)
	s.heights, s.weights, s.prices = without(s.heights, k, 1), without(s.weights, k, 1), without(s.prices, k, 1)
	s.gram.remove(k)
	s.churn.left++
}

// restart finds the mean and the prices from the weights.
func (s *basis) restart() {
	combine(s.mean, s.points, s.weights)
	s.reprice()
}

// setHeights gives each member the height listed at its id, and levels their prices.
func (s *basis) setHeights(heights []float64) {
	for k, id := range s.ids {
		s.heights[k] = heights[id]
	}
	s.restart()
	s.changes++
	s.levelPrices()
}

func (s *basis) reprice() {
	s.prices = resized(s.prices, len(s.ids))
	dots(s.prices, s.points, s.mean)
	sum, total, highestPrice := 0.0, 0.0, math.Inf(-1)
	for k, weight := range s.weights {
		price := s.heights[k] - 2*s.prices[k]
		s.prices[k] = price
		sum, total = sum+weight*price, total+weight
		if price > highestPrice {
			highestPrice = price
		}
	}
	s.level, s.highestPrice = sum/total, highestPrice
}

// offer takes in a point whose price is above the level, and returns by how much it
// was. After a round of offers, call levelPrices.
func (s *basis) offer(id int, point []float64, height float64) (violation float64) {
	price := height - 2*dot(point, s.mean)
	violation = price - s.level
	if !(violation > s.slack) {
		return 0
	}
	s.changes++
	// A point priced no higher than a member only shows that the members are not yet level.
	if price > s.highestPrice+s.slack/2 {
		s.enter(id, point, height, 0)
		s.prices = append(s.prices, price)
	}
	// In a large basis one member changes little, so several can share a step.
	if count := len(s.ids); s.changes > min(count/3, 32) || s.gram.pivots[count-1] < 1e-4*(1+height) {
		s.levelPrices()
	}
	return violation
}
