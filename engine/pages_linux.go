package engine

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// preferHugePages spares a large filter a page-table walk on nearly every
// probe. It is only advice, so a refusal does not matter.
func preferHugePages(data []byte) {
	const worthwhile = 4 << 20
	if len(data) >= worthwhile {
		toBoundary := -uintptr(unsafe.Pointer(&data[0])) % uintptr(os.Getpagesize())
		_ = unix.Madvise(data[toBoundary:], unix.MADV_HUGEPAGE)
	}
}
