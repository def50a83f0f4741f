package testkit

import (
	"math"
	"math/big"
)

// wide is a number with so many bits that the textbook's formulas need no care.
type wide struct{ *big.Float }

const wideBits = 2400 // the whole range of a float64, and more

func widen(x float64) wide     { return wide{big.NewFloat(x).SetPrec(wideBits)} }
func (a wide) add(b wide) wide { return wide{new(big.Float).Add(a.Float, b.Float)} }
func (a wide) sub(b wide) wide { return wide{new(big.Float).Sub(a.Float, b.Float)} }
func (a wide) mul(b wide) wide { return wide{new(big.Float).Mul(a.Float, b.Float)} }
func (a wide) div(b wide) wide { return wide{new(big.Float).Quo(a.Float, b.Float)} }
func (a wide) narrow() float64 { x, _ := a.Float64(); return x }

// exp sums the series of a/2^20, and squares it 20 times.
func (a wide) exp() wide {
	small, term, sum := a.div(widen(0x1p20)), widen(1), widen(1)
	for k := 1; k < 24; k++ {
		term = term.mul(small).div(wide{big.NewFloat(float64(k))})
		sum = sum.add(term)
	}
	for range 20 {
		sum = sum.mul(sum)
	}
	return sum
}

// log takes Halley's steps, each of which triples the digits.
func (a wide) log() wide {
	var y wide
	fraction := new(big.Float)
	if exponent := a.MantExp(fraction); math.Abs(a.narrow()-1) > 0.01 {
		y = widen(math.Log(wide{fraction}.narrow()) + float64(exponent)*math.Ln2)
	} else {
		y = widen(math.Log1p(a.sub(widen(1)).narrow()))
	}
	for range 2 {
		e := y.exp()
		y = y.add(widen(2).mul(a.sub(e)).div(a.add(e)))
	}
	return y
}
