package main

import (
	"fmt"

	avo "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// wideAVX512 sums eight rows of any length side by side, then transposes.
func wideAVX512(t term) {
	s := beginScan(t.name+"WideAVX512", 8, avo.ZMM)
	tail, bits := avo.K(), avo.GP64()
	avo.MOVQ(s.dim, reg.RCX)
	avo.ANDQ(operand.U8(7), reg.RCX)
	avo.MOVQ(operand.U32(1), bits)
	avo.SHLQ(reg.CL, bits)
	avo.DECQ(bits)
	avo.KMOVW(bits.As32(), tail)

	cursor := s.eachGroup()
	var sums [8]reg.VecVirtual
	for r := range sums {
		sums[r] = zero(avo.ZMM())
	}
	accumulate := func(read func(operand.Mem) operand.Op) {
		v := avo.ZMM()
		avo.VMOVUPD(read(at(cursor.v, 0)), v)
		for r, sum := range sums {
			x := avo.ZMM()
			t.emit(read(cursor.row(r, 0)), v, x)
			avo.VADDPD(x, sum, sum)
		}
	}
	cursor.eachChunk(s.dim,
		func() { accumulate(func(m operand.Mem) operand.Op { return m }) },
		func() {
			accumulate(func(m operand.Mem) operand.Op {
				x := avo.ZMM()
				avo.VMOVUPD_Z(m, tail, x)
				return x
			})
		})

	halves := func(a, b int) reg.VecVirtual { return addShuffled(sums[a], sums[b], 0x44, 0xee) }
	s.end(addShuffled(
		addNeighbors(halves(0, 2), halves(1, 3)),
		addNeighbors(halves(4, 6), halves(5, 7)), 0x88, 0xdd))
}

func addShuffled(a, b reg.VecVirtual, low, high operand.U8) reg.VecVirtual {
	x, y := avo.ZMM(), avo.ZMM()
	avo.VSHUFF64X2(low, b, a, x)
	avo.VSHUFF64X2(high, b, a, y)
	avo.VADDPD(y, x, x)
	return x
}

func addNeighbors(a, b reg.VecVirtual) reg.VecVirtual {
	x, y := avo.ZMM(), avo.ZMM()
	avo.VUNPCKLPD(b, a, x)
	avo.VUNPCKHPD(b, a, y)
	avo.VADDPD(y, x, x)
	return x
}

// narrowAVX512 reads eight rows of two or three numbers as full vectors, and
// permutes the terms into one vector a coordinate.
func narrowAVX512(t term, dim int) {
	name := fmt.Sprintf("%sDim%dAVX512", t.name, dim)
	s := beginScan(name, 8, avo.ZMM)
	tables := 0
	indices := func(lane func(int) int) reg.VecVirtual {
		table := avo.GLOBL(fmt.Sprintf("%sLanes%d", name, tables), avo.RODATA|avo.NOPTR)
		tables++
		for i := range 8 {
			avo.DATA(8*i, operand.U64(lane(i)))
		}
		v := avo.ZMM()
		avo.VMOVDQU64(table, v)
		return v
	}

	v, bits, mask := avo.ZMM(), avo.GP32(), avo.K()
	avo.MOVL(operand.U32(1<<dim-1), bits)
	avo.KMOVW(bits, mask)
	avo.VMOVUPD_Z(at(s.v, 0), mask, v)
	tiled, firstTwo, third := make([]reg.VecVirtual, dim), make([]reg.VecVirtual, dim), make([]reg.VecVirtual, dim)
	for j := range dim {
		tiled[j] = indices(func(i int) int { return (8*j + i) % dim })
		avo.VPERMPD(v, tiled[j], tiled[j])
		firstTwo[j] = indices(func(i int) int { return (dim*i + j) % 16 })
		if dim == 3 {
			third[j] = indices(func(i int) int {
				if dim*i+j < 16 {
					return i
				}
				return dim*i + j - 8
			})
		}
	}

	avo.Label("group")
	terms := make([]reg.VecVirtual, dim)
	for j := range terms {
		terms[j] = avo.ZMM()
		t.emit(at(s.rows, 64*j), tiled[j], terms[j])
	}
	avo.ADDQ(operand.U32(64*dim), s.rows)
	var sums reg.VecVirtual
	for j := range dim {
		column := avo.ZMM()
		avo.VMOVAPD(terms[0], column)
		avo.VPERMT2PD(terms[1], firstTwo[j], column)
		if dim == 3 {
			avo.VPERMT2PD(terms[2], third[j], column)
		}
		if j == 0 {
			sums = column
		} else {
			avo.VADDPD(column, sums, sums)
		}
	}
	s.end(sums)
}
