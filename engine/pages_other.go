//go:build !linux

package engine

func allocate[T byte | uint64 | entry](count uint64) []T { return make([]T, count) }

func systemHas(uint64) bool { return true }
