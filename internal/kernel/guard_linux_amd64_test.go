//go:build !purego

package kernel

import (
	"os"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/cpu"
	"golang.org/x/sys/unix"
)

// Each slice ends where an unreadable page begins, so a kernel that reads or writes too far crashes.
func TestEveryKernelStaysInsideItsSlices(t *testing.T) {
	guarded := func(n int) []float64 {
		page := os.Getpagesize()
		size := (8*n/page + 1) * page
		memory, err := unix.Mmap(-1, 0, size+page, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
		require.NoError(t, err)
		t.Cleanup(func() { require.NoError(t, unix.Munmap(memory)) })
		require.NoError(t, unix.Mprotect(memory[size:], unix.PROT_NONE))
		return unsafe.Slice((*float64)(unsafe.Pointer(&memory[size-8*n])), n)
	}
	features := cpu.X86
	t.Cleanup(func() { cpu.X86 = features })
	for _, feature := range []*bool{new(bool), &cpu.X86.HasAVX512F, &cpu.X86.HasAVX2} {
		*feature = false
		t.Run(Name(), func(t *testing.T) {
			checkSums(t, guarded)
			checkFirstAbove(t, guarded)
			checkMarkAbove(t, guarded)
			checkAddScaled(t, guarded)
		})
	}
}
