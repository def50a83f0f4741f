package main

import (
	avo "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// laneMasks is eight set words and eight clear ones: a window on it masks a row's tail.
func laneMasks() operand.Mem {
	table := avo.GLOBL("laneMasks", avo.RODATA|avo.NOPTR)
	for i := range 16 {
		word := ^operand.U64(0)
		if i >= 8 {
			word = 0
		}
		avo.DATA(8*i, word)
	}
	return table
}

func tailMasks(table operand.Mem, dim reg.Register) [2]reg.VecVirtual {
	start, left := avo.GP64(), clone(dim)
	avo.LEAQ(table, start)
	avo.ANDQ(operand.U8(7), left)
	avo.NEGQ(left)
	masks := [2]reg.VecVirtual{avo.YMM(), avo.YMM()}
	for half, mask := range masks {
		avo.VMOVUPD(operand.Mem{Base: start, Index: left, Scale: 8, Disp: 64 + 32*half}, mask)
	}
	return masks
}

// sumRowsAVX2 holds each row's eight lanes in two registers, and returns s0..s3 for each row.
func sumRowsAVX2(t term, cursor rowCursor, rows int, dim reg.Register, masks [2]reg.VecVirtual) []reg.VecVirtual {
	var sums [2][]reg.VecVirtual
	for range rows {
		sums[0], sums[1] = append(sums[0], zero(avo.YMM())), append(sums[1], zero(avo.YMM()))
	}
	accumulate := func(read func(m operand.Mem, half int, dst reg.VecVirtual)) {
		for half := range 2 {
			v := avo.YMM()
			read(at(cursor.v, 32*half), half, v)
			for r, sum := range sums[half] {
				x := avo.YMM()
				read(cursor.row(r, 32*half), half, x)
				t.emit(x, v, x)
				avo.VADDPD(x, sum, sum)
			}
		}
	}
	cursor.eachChunk(dim,
		func() { accumulate(func(m operand.Mem, _ int, dst reg.VecVirtual) { avo.VMOVUPD(m, dst) }) },
		func() {
			accumulate(func(m operand.Mem, half int, dst reg.VecVirtual) { avo.VMASKMOVPD(m, masks[half], dst) })
		})
	for r, low := range sums[0] {
		avo.VADDPD(sums[1][r], low, low)
	}
	return sums[0]
}

// wideAVX2 sums four rows of any length side by side, then transposes.
func wideAVX2(t term, table operand.Mem) {
	s := beginScan(t.name+"WideAVX2", 4, avo.YMM)
	masks := tailMasks(table, s.dim)
	sums := sumRowsAVX2(t, s.eachGroup(), 4, s.dim, masks)
	avo.VHADDPD(sums[1], sums[0], sums[0])
	avo.VHADDPD(sums[3], sums[2], sums[2])
	avo.VPERM2F128(operand.U8(0x20), sums[2], sums[0], sums[1])
	avo.VPERM2F128(operand.U8(0x31), sums[2], sums[0], sums[3])
	avo.VADDPD(sums[3], sums[1], sums[1])
	s.end(sums[1])
}

// planeAVX2 reads four rows of two numbers as two full vectors.
func planeAVX2(t term) {
	s := beginScan(t.name+"Dim2AVX2", 4, avo.YMM)
	v, a, b, y := avo.YMM(), avo.YMM(), avo.YMM(), avo.YMM()
	avo.VBROADCASTF128(at(s.v, 0), v)
	avo.Label("group")
	t.emit(at(s.rows, 0), v, a)
	t.emit(at(s.rows, 32), v, b)
	avo.ADDQ(operand.U8(64), s.rows)
	avo.VUNPCKHPD(b, a, y)
	avo.VUNPCKLPD(b, a, a)
	avo.VADDPD(y, a, a)
	avo.VPERMPD(operand.U8(0b11011000), a, a)
	s.end(a)
}

// spaceAVX2 reads four rows of three numbers, and turns them into a vector for each
// coordinate. Pairs of numbers from rows 0 and 1 go to the low halves, and from rows
// 2 and 3 to the high halves, so that no shuffle crosses between halves.
func spaceAVX2(t term) {
	s := beginScan(t.name+"Dim3AVX2", 4, avo.YMM)
	var v, pairs, columns [3]reg.VecVirtual
	for j := range v {
		v[j], pairs[j], columns[j] = avo.YMM(), avo.YMM(), avo.YMM()
		avo.VBROADCASTSD(at(s.v, 8*j), v[j])
	}
	avo.Label("group")
	for j, pair := range pairs {
		avo.VMOVUPD(at(s.rows, 16*j), pair.AsX())
		avo.VINSERTF128(operand.U8(1), at(s.rows, 48+16*j), pair, pair)
	}
	avo.ADDQ(operand.U8(96), s.rows)
	avo.VBLENDPD(operand.U8(0b1010), pairs[1], pairs[0], columns[0])
	avo.VSHUFPD(operand.U8(0b0101), pairs[2], pairs[0], columns[1])
	avo.VBLENDPD(operand.U8(0b1010), pairs[2], pairs[1], columns[2])
	for j, column := range columns {
		if t.emit(column, v[j], column); j > 0 {
			avo.VADDPD(column, columns[0], columns[0])
		}
	}
	s.end(columns[0])
}

// oneRowAVX2 also serves AVX-512 machines: one row is bound by the latency of its additions, not their width.
func oneRowAVX2(t term, table operand.Mem) {
	avo.TEXT(t.name+"OneRowAVX2", avo.NOSPLIT, "func(row, v *float64, dim int) float64")
	avo.Pragma("noescape")
	cursor, dim := rowCursor{bases: []reg.Register{load("row")}, v: load("v")}, load("dim")
	sum, high := sumRowsAVX2(t, cursor, 1, dim, tailMasks(table, dim))[0], avo.XMM()
	avo.VHADDPD(sum, sum, sum)
	avo.VEXTRACTF128(operand.U8(1), sum, high)
	avo.VADDSD(high, sum.AsX(), high)
	finish(high)
}

// markAboveAVX2 writes a bit for each value, sixteen a step: 1 if it is above the floor.
func markAboveAVX2() {
	const greater = 0x1e
	avo.TEXT("markAboveAVX2", avo.NOSPLIT, "func(marks *uint64, values *float64, count int, floor float64)")
	avo.Pragma("noescape")
	marks, values, count, floor := load("marks"), load("values"), load("count"), avo.YMM()
	avo.VBROADCASTSD(operand.NewParamAddr("floor", 24), floor)
	avo.Label("step")
	var halves [2]reg.GPVirtual
	for half := range halves {
		low, high := avo.YMM(), avo.YMM()
		avo.VMOVUPD(at(values, 64*half), low)
		avo.VMOVUPD(at(values, 64*half+32), high)
		avo.VCMPPD(operand.U8(greater), floor, low, low)
		avo.VCMPPD(operand.U8(greater), floor, high, high)
		avo.VSHUFPS(operand.U8(0b10001000), high, low, low)
		avo.VPERMPD(operand.U8(0b11011000), low, low)
		halves[half] = avo.GP64()
		avo.VMOVMSKPS(low, halves[half].As32())
	}
	avo.SHLQ(operand.U8(8), halves[1])
	avo.ORQ(halves[1], halves[0])
	avo.MOVW(halves[0].As16(), at(marks, 0))
	avo.ADDQ(operand.U8(2), marks)
	avo.ADDQ(operand.U32(128), values)
	avo.SUBQ(operand.U8(16), count)
	avo.JG(operand.LabelRef("step"))
	avo.VZEROUPPER()
	avo.RET()
}

// firstAboveAVX2 searches sixteen values a step, and returns count if none is above the floor.
func firstAboveAVX2() {
	const notLessOrEqual = 0x16
	avo.TEXT("firstAboveAVX2", avo.NOSPLIT, "func(values *float64, count int, floor float64) int")
	avo.Pragma("noescape")
	values, count, floor := load("values"), load("count"), avo.YMM()
	avo.VBROADCASTSD(operand.NewParamAddr("floor", 16), floor)
	i, found := avo.GP64(), avo.GP64()
	avo.XORQ(i, i)
	avo.Label("step")
	avo.XORQ(found, found)
	for quarter := range 4 {
		x, bits := avo.YMM(), avo.GP64()
		avo.VMOVUPD(operand.Mem{Base: values, Index: i, Scale: 8, Disp: 32 * quarter}, x)
		avo.VCMPPD(operand.U8(notLessOrEqual), floor, x, x)
		avo.VMOVMSKPD(x, bits.As32())
		avo.SHLQ(operand.U8(4*quarter), bits)
		avo.ORQ(bits, found)
	}
	avo.JNZ(operand.LabelRef("found"))
	avo.ADDQ(operand.U8(16), i)
	avo.CMPQ(i, count)
	avo.JL(operand.LabelRef("step"))
	finish(i)
	avo.Label("found")
	avo.TZCNTQ(found, found)
	avo.ADDQ(found, i)
	finish(i)
}

// addScaledAVX2 adds a multiple of v to dst, for a count that is a multiple of eight.
func addScaledAVX2() {
	avo.TEXT("addScaledAVX2", avo.NOSPLIT, "func(dst, v *float64, count int, factor float64)")
	avo.Pragma("noescape")
	dst, v, count, factor := load("dst"), load("v"), load("count"), avo.YMM()
	avo.VBROADCASTSD(operand.NewParamAddr("factor", 24), factor)
	avo.Label("step")
	for half := range 2 {
		x := avo.YMM()
		avo.VMULPD(at(v, 32*half), factor, x)
		avo.VADDPD(at(dst, 32*half), x, x)
		avo.VMOVUPD(x, at(dst, 32*half))
	}
	avo.ADDQ(operand.U8(64), dst)
	avo.ADDQ(operand.U8(64), v)
	avo.SUBQ(operand.U8(8), count)
	avo.JG(operand.LabelRef("step"))
	avo.VZEROUPPER()
	avo.RET()
}
