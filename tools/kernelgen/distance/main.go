// Command distance generates the assembly in internal/kernel.
//
// Every kernel adds its terms in the order of the portable version there:
// coordinate j goes to lane j mod 8, lanes k and k+4 are added, and the four
// sums are added as (s0+s1)+(s2+s3). No multiply is fused with an add.
package main

import (
	avo "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// term is what a kernel sums over the coordinates of a row.
type term struct {
	name string
	emit func(x, v, dst operand.Op)
}

func main() {
	avo.ConstraintExpr("amd64,!purego")
	terms := []term{
		{"squares", func(x, v, dst operand.Op) { avo.VSUBPD(x, v, dst); avo.VMULPD(dst, dst, dst) }},
		{"products", func(x, v, dst operand.Op) { avo.VMULPD(x, v, dst) }},
	}
	masks := laneMasks()
	for _, t := range terms {
		wideAVX512(t)
		narrowAVX512(t, 2)
		narrowAVX512(t, 3)
		wideAVX2(t, masks)
		planeAVX2(t)
		spaceAVX2(t)
		oneRowAVX2(t, masks)
	}
	markAboveAVX2()
	firstAboveAVX2()
	addScaledAVX2()
	avo.Generate()
}

// scan holds the arguments of a kernel over many rows, and its running result.
type scan struct {
	dst, count, rows, v, dim reg.Register
	largest, total           reg.VecVirtual
	lanes                    int
}

func beginScan(name string, lanes int, vector func() reg.VecVirtual) scan {
	avo.TEXT(name, avo.NOSPLIT, "func(dst *float64, count int, rows, v *float64, dim int) float64")
	avo.Pragma("noescape")
	s := scan{
		dst: load("dst"), count: load("count"), rows: load("rows"), v: load("v"), dim: load("dim"),
		largest: vector(), total: zero(vector()), lanes: lanes,
	}
	minusInfinity := avo.GP64()
	avo.MOVQ(operand.U64(0xfff0000000000000), minusInfinity)
	avo.VMOVQ(minusInfinity, s.largest.AsX())
	avo.VBROADCASTSD(s.largest.AsX(), s.largest)
	return s
}

// end stores one sum a row, repeats from the label "group", and returns the
// largest sum. Adding total-total turns it into NaN if any sum was not finite.
func (s scan) end(sums reg.VecVirtual) {
	avo.VMOVUPD(sums, at(s.dst, 0))
	avo.VMAXPD(sums, s.largest, s.largest)
	avo.VADDPD(sums, s.total, s.total)
	avo.ADDQ(operand.U32(8*s.lanes), s.dst)
	avo.SUBQ(operand.U8(s.lanes), s.count)
	avo.JG(operand.LabelRef("group"))

	fold(s.largest, s.lanes, avo.VMAXPD)
	fold(s.total, s.lanes, avo.VADDPD)
	avo.VSUBSD(s.total.AsX(), s.total.AsX(), s.total.AsX())
	avo.VADDSD(s.total.AsX(), s.largest.AsX(), s.largest.AsX())
	finish(s.largest.AsX())
}

// fold combines the lanes of v into its lowest.
func fold(v reg.VecVirtual, lanes int, combine func(...operand.Op)) {
	half := avo.YMM()
	if lanes == 8 {
		avo.VEXTRACTF64X4(operand.U8(1), v, half)
		combine(half, v.AsY(), v.AsY())
	}
	avo.VEXTRACTF128(operand.U8(1), v.AsY(), half.AsX())
	combine(half.AsX(), v.AsX(), v.AsX())
	avo.VUNPCKHPD(v.AsX(), v.AsX(), half.AsX())
	combine(half.AsX(), v.AsX(), v.AsX())
}

// rowCursor walks along several rows at once.
type rowCursor struct {
	bases           []reg.Register // one for every four rows
	stride, stride3 reg.Register
	v               reg.Register
}

func (c rowCursor) row(r, offset int) operand.Mem {
	m := at(c.bases[r/4], offset)
	switch r % 4 {
	case 1, 2:
		m.Index, m.Scale = c.stride, uint8(r%4)
	case 3:
		m.Index, m.Scale = c.stride3, 1
	}
	return m
}

// eachGroup starts the loop over groups of rows and returns a cursor on the first.
func (s scan) eachGroup() rowCursor {
	c := rowCursor{stride: clone(s.dim), stride3: avo.GP64()}
	avo.SHLQ(operand.U8(3), c.stride)
	avo.LEAQ(operand.Mem{Base: c.stride, Index: c.stride, Scale: 2}, c.stride3)
	avo.Label("group")
	for range s.lanes / 4 {
		c.bases = append(c.bases, clone(s.rows))
		avo.LEAQ(operand.Mem{Base: s.rows, Index: c.stride, Scale: 4}, s.rows)
	}
	c.v = clone(s.v)
	return c
}

// eachChunk emits whole for every eight coordinates, then partial for any left.
func (c rowCursor) eachChunk(dim reg.Register, whole, partial func()) {
	left := clone(dim)
	avo.SUBQ(operand.U8(8), left)
	avo.JL(operand.LabelRef("partial"))
	avo.Label("chunk")
	whole()
	for _, pointer := range append(c.bases, c.v) {
		avo.ADDQ(operand.U8(64), pointer)
	}
	avo.SUBQ(operand.U8(8), left)
	avo.JGE(operand.LabelRef("chunk"))
	avo.Label("partial")
	avo.TESTQ(operand.U32(7), dim)
	avo.JZ(operand.LabelRef("reduce"))
	partial()
	avo.Label("reduce")
}

func load(param string) reg.Register { return avo.Load(avo.Param(param), avo.GP64()) }

func clone(r reg.Register) reg.Register {
	c := avo.GP64()
	avo.MOVQ(r, c)
	return c
}

func zero(v reg.VecVirtual) reg.VecVirtual {
	avo.VXORPD(v, v, v)
	return v
}

func at(base reg.Register, offset int) operand.Mem { return operand.Mem{Base: base, Disp: offset} }

func finish(result reg.Register) {
	avo.VZEROUPPER()
	avo.Store(result, avo.ReturnIndex(0))
	avo.RET()
}
