package input

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// preferHugePages asks for 2 MiB pages under a large slice. Faulting it in
// 4 KiB at a time takes a quarter as long as parsing it. This is only advice,
// so a refusal changes nothing.
func preferHugePages(numbers []float64) {
	if cap(numbers) >= maxChunk {
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), 8*cap(numbers)), unix.MADV_HUGEPAGE)
	}
}
