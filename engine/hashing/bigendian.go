//go:build armbe || arm64be || m68k || mips || mips64 || mips64p32 || ppc || ppc64 || s390 || s390x || shbe || sparc || sparc64

package hashing

// The murmur3 library reads words in the machine's own byte order. Here it would
// give long keys other cells than everywhere else, and a saved filter would
// deny its members. So this line stops the build, with the reason.
var _ int = "bloomlab cannot be built for a big-endian machine: murmur3 would hash differently"
