package network_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/netsim/netsim/clock"
	"github.com/netsim/netsim/geom"
	"github.com/netsim/netsim/internal/generate"
	"github.com/netsim/netsim/internal/testkit"
	"github.com/netsim/netsim/layer"
	"github.com/netsim/netsim/learn"
	"github.com/netsim/netsim/network"
	"github.com/netsim/netsim/neuron"
	"github.com/netsim/netsim/solver"
)

func fastest() clock.Barrier { return clock.Handoff{} }

// addRandomParts gives a config any barrier, and any mix of the other parts that is valid.
func addRandomParts(config *network.Config, random *rand.Rand, n int) {
	try := func(change func(*network.Config)) {
		changed := *config
		if change(&changed); random.IntN(3) == 0 && changed.Validate() == nil {
			*config = changed
		}
	}
	for _, barrier := range []clock.Barrier{clock.Central{}, clock.Broadcast{}, clock.Handoff{}} {
		try(func(c *network.Config) { c.Barrier = barrier })
	}
	for _, defect := range []neuron.Defect{neuron.Noise(0.2), neuron.Bits(3), neuron.Loss(0.5)} {
		try(func(c *network.Config) { c.Defects = append(slices.Clip(c.Defects), defect) })
	}
	try(func(c *network.Config) { c.Delay = 1 + random.IntN(4) })
	try(func(c *network.Config) { c.Drift = 0.05 })
	if n <= 30 || config.Drift == 0 { // a drift needs the best balls, which are dear for many points
		try(func(c *network.Config) { c.Centers = 2 + random.IntN(3) })
	}
	if n > 1 {
		try(func(c *network.Config) {
			c.Kills = []solver.Kill{{Cycle: 1 + random.IntN(c.Cycles), Points: random.Perm(n)[:1+random.IntN(n-1)]}}
		})
	}
	if n <= 30 {
		try(func(c *network.Config) { c.Competition = layer.MaxNet{} })
	}
}

func TestAnyMixOfPartsHasOneTraceATrueRadiusAndATrueBound(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for seed := range uint64(testkit.Soak(150, 5000)) {
		random := rand.New(rand.NewPCG(seed, 5))
		runtime.GOMAXPROCS([]int{1, 2, 8}[random.IntN(3)])
		divergence := []geom.Divergence{nil, nil, nil, geom.KL{}, geom.ItakuraSaito{}, geom.Logistic{}, geom.SquaredEuclidean{}}[random.IntN(7)]
		config, most := everyWiring()[random.IntN(3)], 24
		if config.Wiring != network.Mesh && random.IntN(10) == 0 {
			most = 600
		}
		points := testkit.Generate(t, generate.Spec{
			N: 1 + random.IntN(most), Dim: 1 + random.IntN(4), Shape: generate.Shapes()[random.IntN(6)], Seed: seed, Divergence: divergence,
		})
		config.Settings = solver.Settings{
			Divergence: divergence, Side: geom.Side(random.IntN(2)), Rule: rules()[random.IntN(4)/3], Seed: seed, Cycles: 1 + random.IntN(12),
		}
		addRandomParts(&config, random, points.Len())

		neurons := config.FanIn == 0 // a tree's ranks are within its groups
		want := traced(&config.Settings, points, neurons)
		sequential, err := solver.Sequential(t.Context(), points, config.Settings)
		require.NoError(t, err, seed)
		got := traced(&config.Settings, points, neurons)
		result, err := network.Run(t.Context(), points, config)
		require.NoError(t, err, seed)
		require.Equal(t, want.String(), got.String(), seed)
		require.Equal(t, sequential.Center, result.Center, seed)

		require.InDelta(t, measuredRadius(points, result.Result), result.Radius, 1e-12*result.Radius, seed)
		best, err := config.Optimum(t.Context(), points, result.Result)
		require.NoError(t, err, seed)
		require.LessOrEqual(t, result.LowerBound, best.Radius*(1+1e-9)+1e-15, seed)
	}
}

// measuredRadius returns the distance of the living point that is farthest from its nearest centre.
func measuredRadius(points geom.Points, result solver.Result) (radius float64) {
	balls := []geom.Ball{result.Ball}
	if result.Cover != nil {
		balls = result.Cover.Balls
	}
	for i := range points.Len() {
		point, nearest := slices.Clone(points.At(i)), math.Inf(1)
		point[0] += result.Drifted
		for _, ball := range balls {
			nearest = min(nearest, ball.Distance(point))
		}
		if !slices.Contains(result.Dead, i) {
			radius = max(radius, nearest)
		}
	}
	return radius
}

func TestMaxNetChoosesRankNetsWinners(t *testing.T) {
	for _, spec := range []generate.Spec{
		{N: 30, Dim: 2, Shape: "ball"}, {N: 25, Dim: 2, Shape: "lattice"}, {N: 27, Dim: 3, Shape: "lattice"},
		{N: 12, Dim: 1, Shape: "sphere"}, {N: 20, Dim: 4, Shape: "box", Divergence: geom.KL{}},
	} {
		points := testkit.Generate(t, spec)
		settings := solver.Settings{Divergence: spec.Divergence, StartAtFirst: true, Cycles: 80}
		want, _ := updates(t, points, network.Config{Settings: settings})
		settings.Competition = layer.MaxNet{}
		got, result := updates(t, points, network.Config{Settings: settings, Barrier: fastest()})
		for i := range want {
			require.Equal(t, want[i].Winner, got[i].Winner, "%v, cycle %d", spec, i+1)
		}
		assert.Greater(t, result.Steps, result.Cycles)
	}
}

type competitionFunc func(neuron.Contest) (float64, neuron.Verdict)

func (f competitionFunc) Step(c neuron.Contest) (float64, neuron.Verdict) { return f(c) }

type ruleFunc learn.Update

func (f ruleFunc) Begin(learn.Space) learn.Update { return learn.Update(f) }

type rateFunc func(int) float64

func (f rateFunc) At(t int) float64 { return f(t) }

type defectFunc func(neuron.Reading) float64

func (f defectFunc) Filter(r neuron.Reading) float64 { return f(r) }

// inCycle3 is RANKNET but for one cycle.
func inCycle3(verdict func(place int) neuron.Verdict) neuron.Competition {
	return competitionFunc(func(c neuron.Contest) (float64, neuron.Verdict) {
		if c.Cycle == 3 {
			return 0, verdict(c.Place)
		}
		return neuron.RankNet{}.Step(c)
	})
}

func winning(places ...int) neuron.Competition {
	return inCycle3(func(place int) neuron.Verdict {
		if slices.Contains(places, place) {
			return neuron.Won
		}
		return neuron.Lost
	})
}

func TestAPartThatGoesWrongIsAnErrorThatNamesTheCycle(t *testing.T) {
	for want, settings := range map[string]solver.Settings{
		"cycle 3: no winner: none of the 6 neurons fired": {Competition: winning()},
		"cycle 3: several winners: neurons 2, 5 fired":    {Competition: winning(1, 4)},
		"cycle 3: no winner after 1600 steps":             {Competition: inCycle3(func(int) neuron.Verdict { return neuron.Undecided })},
		"cycle 3: middle neuron 1: panic: broken":         {Competition: inCycle3(func(int) neuron.Verdict { panic("broken") })},
		"cycle 3: neuron 2 won, and it is dead":           {Competition: winning(1), Kills: []solver.Kill{{Cycle: 2, Points: []int{1}}}},
		"cycle 4: every neuron is dead":                   {Kills: []solver.Kill{{Cycle: 2, Points: []int{0, 1, 2}}, {Cycle: 4, Points: []int{3, 4, 5}}}},
		"cycle 2: the rate is 1.5":                        {Rate: rateFunc(func(t int) float64 { return 0.5 + float64(t) })},
		"cycle 1: panic: broken":                          {Rule: ruleFunc(func([]float64, learn.Lesson) error { panic("broken") })},
		"cycle 1: gave up":                                {Rule: ruleFunc(func([]float64, learn.Lesson) error { return errors.New("gave up") })},
		"cycle 1: the rule gave a W":                      {Rule: ruleFunc(func(next []float64, _ learn.Lesson) error { next[0] = math.NaN(); return nil })},
		"cycle 1: row 1: ":                                {Defects: []neuron.Defect{defectFunc(func(neuron.Reading) float64 { return math.NaN() })}},
	} {
		settings.Cycles = 5
		_, err := solver.Sequential(t.Context(), disk(t, 6), settings)
		assert.ErrorContains(t, err, want)
		for _, wiring := range []network.Wiring{network.Bus, network.Mesh} {
			_, err := network.Run(t.Context(), disk(t, 6), network.Config{Settings: settings, Wiring: wiring})
			assert.ErrorContains(t, err, want, wiring)
		}
	}
}

// inTurn is a caller's barrier. It wakes its members one after another, but for one.
type inTurn struct {
	gates    []clock.Gates // one for each member
	first    []int         // of each group, and one beyond
	sleeping int
}

func (b *inTurn) Start(ctx context.Context, groups []clock.Group) (clock.Gates, error) {
	for _, group := range groups {
		b.first = append(b.first, len(b.gates))
		for _, member := range group.Members {
			gates, err := clock.Central{}.Start(ctx, []clock.Group{{Members: []clock.Member{member}}})
			if err != nil {
				b.Close()
				return nil, err
			}
			b.gates = append(b.gates, gates)
		}
	}
	b.first = append(b.first, len(b.gates))
	return b, nil
}

func (b *inTurn) Release(group int, tick clock.Tick) {
	for i := b.first[group]; i < b.first[group+1]; i++ {
		if i != b.sleeping {
			b.gates[i].Release(0, tick)
		}
	}
}

func (b *inTurn) Close() {
	for _, gates := range b.gates {
		gates.Close()
	}
}

func TestACallersBarrierWorksAndAQuietNeuronIsAnError(t *testing.T) {
	settings := solver.Settings{Cycles: 30}
	want, _ := updates(t, disk(t, 5), network.Config{Settings: settings})
	got, _ := updates(t, disk(t, 5), network.Config{Settings: settings, Barrier: &inTurn{sleeping: -1}})
	assert.Equal(t, want, got)
	for sleeping := range 2*5 + 1 {
		_, err := network.Run(t.Context(), disk(t, 5), network.Config{Settings: settings, Barrier: &inTurn{sleeping: sleeping}})
		assert.ErrorContains(t, err, "cycle ", sleeping)
	}
}
