// Command limiter generates the assembly in neuron/internal/limiter: kernels
// that count some values below a threshold and the rest not above it, eight at a time.
package main

import (
	avo "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The predicates of VCMPPD.
const (
	less        operand.U8 = 0x11
	lessOrEqual operand.U8 = 0x12
)

// mirrored returns the predicate with its operands swapped, so that a value can stay in memory.
func mirrored(predicate operand.U8) operand.U8 {
	const greater, greaterOrEqual = 0x1e, 0x1d
	if predicate == less {
		return greater
	}
	return greaterOrEqual
}

func main() {
	avo.ConstraintExpr("amd64,!purego")
	sum(8)
	sum(4)
	avo.Generate()
}

func sum(lanes int) {
	vector, suffix := avo.ZMM, "AVX512"
	if lanes == 4 {
		vector, suffix = avo.YMM, "AVX2"
	}
	avo.TEXT("sum"+suffix, avo.NOSPLIT, "func(values *float64, before, rest int, threshold float64) int")
	avo.Pragma("noescape")
	values, left := avo.Load(avo.Param("values"), avo.GP64()), avo.GP64()
	threshold, minusOne := vector(), vector()
	avo.VBROADCASTSD(operand.NewParamAddr("threshold", 24), threshold)
	if lanes == 8 {
		avo.VPTERNLOGQ(operand.U8(0xff), threshold, threshold, minusOne)
	}
	var counts [4]reg.VecVirtual
	for i := range counts {
		counts[i] = vector()
		avo.VXORPD(counts[i], counts[i], counts[i])
	}

	loop := func(label string, vectors int, predicate operand.U8) {
		avo.Label(label)
		avo.CMPQ(left, operand.U8(vectors*lanes))
		avo.JL(operand.LabelRef(label + "_done"))
		for i, count := range counts[:vectors] {
			x := vector()
			at := operand.Mem{Base: values, Disp: 8 * lanes * i}
			if lanes == 8 {
				avo.VMOVUPD(at, x)
				fired := avo.K()
				avo.VCMPPD(predicate, threshold, x, fired)
				avo.VPSUBQ(minusOne, count, fired, count)
			} else {
				avo.VCMPPD(mirrored(predicate), at, threshold, x)
				avo.VPSUBQ(x, count, count)
			}
		}
		avo.ADDQ(operand.U32(8*vectors*lanes), values)
		avo.SUBQ(operand.U8(vectors*lanes), left)
		avo.JMP(operand.LabelRef(label))
		avo.Label(label + "_done")
	}
	stretch := func(length string, predicate operand.U8) {
		avo.Load(avo.Param(length), left)
		loop(length+"_unrolled", len(counts), predicate)
		loop(length+"_single", 1, predicate)
	}
	stretch("before", less)
	stretch("rest", lessOrEqual)

	total, half, result := counts[0], avo.YMM(), avo.GP64()
	for _, count := range counts[1:] {
		avo.VPADDQ(count, total, total)
	}
	if lanes == 8 {
		avo.VEXTRACTI64X4(operand.U8(1), total, half)
		avo.VPADDQ(half, total.AsY(), total.AsY())
	}
	avo.VEXTRACTI128(operand.U8(1), total.AsY(), half.AsX())
	avo.VPADDQ(half.AsX(), total.AsX(), total.AsX())
	avo.VPUNPCKHQDQ(total.AsX(), total.AsX(), half.AsX())
	avo.VPADDQ(half.AsX(), total.AsX(), total.AsX())
	avo.VMOVQ(total.AsX(), result)
	avo.VZEROUPPER()
	avo.Store(result, avo.ReturnIndex(0))
	avo.RET()
}
