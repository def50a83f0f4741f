// Command dense generates the kernels of internal/kernel/dense.go. Each lane does
// just what the portable loop there does, so all versions agree to the last bit.
package main

import (
	avo "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const tile = 16 // as kernel.Tile

func main() {
	avo.ConstraintExpr("amd64,!purego")
	addOuters("addOutersAVX512", 8, avo.ZMM)
	addOuters("addOutersAVX2", 4, avo.YMM)
	inverseRoots()
	avo.Generate()
}

// addOuters does part of a tile, as many rows as a vector has lanes by two vectors of
// columns. Its sums fill half the registers.
func addOuters(name string, lanes int, vector func() reg.VecVirtual) {
	avo.TEXT(name, avo.NOSPLIT, "func(dst *float64, stride int, factor float64, a, b *float64, count int)")
	avo.Pragma("noescape")
	dst, stride, a, b, count := load("dst"), load("stride"), load("a"), load("b"), load("count")
	sums := make([][2]reg.VecVirtual, lanes)
	for i := range sums {
		for half := range 2 {
			sums[i][half] = vector()
			avo.VXORPD(sums[i][half], sums[i][half], sums[i][half])
		}
	}

	avo.Label("term")
	columns := [2]reg.VecVirtual{vector(), vector()}
	for half, column := range columns {
		avo.VMOVUPD(at(b, lanes*half), column)
	}
	for i, row := range sums {
		x, product := vector(), vector()
		avo.VBROADCASTSD(at(a, i), x)
		for half, sum := range row {
			avo.VMULPD(columns[half], x, product)
			avo.VADDPD(product, sum, sum)
		}
	}
	avo.ADDQ(operand.U32(8*tile), a)
	avo.ADDQ(operand.U32(8*tile), b)
	avo.DECQ(count)
	avo.JG(operand.LabelRef("term"))

	factor := vector()
	avo.VBROADCASTSD(operand.NewParamAddr("factor", 16), factor)
	for _, row := range sums {
		for half, sum := range row {
			avo.VMULPD(factor, sum, sum)
			avo.VADDPD(at(dst, lanes*half), sum, sum)
			avo.VMOVUPD(sum, at(dst, lanes*half))
		}
		avo.LEAQ(operand.Mem{Base: dst, Index: stride, Scale: 8}, dst)
	}
	avo.VZEROUPPER()
	avo.RET()
}

// inverseRoots takes a count that is a multiple of four.
func inverseRoots() {
	avo.TEXT("inverseRootsAVX2", avo.NOSPLIT, "func(dst, values *float64, count int)")
	avo.Pragma("noescape")
	dst, values, count, ones, x := load("dst"), load("values"), load("count"), avo.YMM(), avo.YMM()
	avo.VBROADCASTSD(avo.ConstData("one", operand.F64(1)), ones)
	avo.Label("step")
	avo.VSQRTPD(at(values, 0), x)
	avo.VDIVPD(x, ones, x)
	avo.VMOVUPD(x, at(dst, 0))
	avo.ADDQ(operand.U8(32), values)
	avo.ADDQ(operand.U8(32), dst)
	avo.SUBQ(operand.U8(4), count)
	avo.JG(operand.LabelRef("step"))
	avo.VZEROUPPER()
	avo.RET()
}

func load(param string) reg.Register { return avo.Load(avo.Param(param), avo.GP64()) }

// at returns the address of a float64 in an array.
func at(base reg.Register, index int) operand.Mem { return operand.Mem{Base: base, Disp: 8 * index} }
