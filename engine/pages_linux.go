package engine

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// allocate asks for huge pages, which spare a large filter a page-table walk
// on nearly every probe. It is only advice, so a refusal does not matter.
func allocate[T byte | uint64 | entry](count uint64) []T {
	const worthwhile = 4 << 20
	items := make([]T, count)
	if size := uintptr(count) * unsafe.Sizeof(items[0]); size >= worthwhile {
		start := unsafe.Pointer(&items[0])
		toBoundary := -uintptr(start) % uintptr(os.Getpagesize())
		_ = unix.Madvise(unsafe.Slice((*byte)(start), size)[toBoundary:], unix.MADV_HUGEPAGE)
	}
	return items
}
