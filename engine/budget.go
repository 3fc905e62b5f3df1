package engine

import (
	"errors"
	"fmt"
	"slices"
)

// countSetting names the setting that says how many cells a filter has: m, or
// one named after the cells, such as registers. It is "" if that is not fixed.
func (k *Kind) countSetting() string {
	if slices.Contains(k.Sizing, "m") {
		return "m"
	}
	if name := k.Cell + "s"; slices.ContainsFunc(k.Own, func(s Setting) bool { return s.Name == name }) {
		return name
	}
	return ""
}

// HasFixedSize reports whether filters of this kind are one array of a chosen
// length. Only those can keep to a budget, or start from printed cells.
func (k *Kind) HasFixedSize() bool { return k.countSetting() != "" }

// Lacks is the error for a setting that this kind does not take.
func (k *Kind) Lacks(name string) error {
	if name == "memory" {
		return fmt.Errorf("the size of %s follows from the keys that it must hold, so it cannot keep to memory=: size it with n=", k.Name)
	}
	return &SettingError{k, name}
}

// settleBudget does the part of sizing by memory that is the same for all kinds.
// A kind that takes m is left to turn the bytes into cells.
func settleBudget(spec Spec, kind *Kind) (Spec, error) {
	count, _ := kind.Setting(kind.countSetting())
	switch {
	case spec.Memory == 0:
		return spec, nil
	case spec.Get(count.Name) != 0:
		return spec, fmt.Errorf("memory and %s both give the size: leave one out", count.Name)
	case spec.Bits != 0 && spec.N != 0:
		return spec, errors.New("any two of n, bits and memory give the third: leave one out")
	case spec.Bits != 0:
		spec.N, spec.Bits = uint64(min(MaxN, max(1, 8*float64(spec.Memory)/spec.Bits))), 0
	}
	if count.Name == "m" {
		return spec, nil
	}
	bytes := func(cells float64) uint64 { return (&Design{Spec: spec.With("m", cells), kind: kind}).BytesAt(0) }
	for cells := count.Max; cells >= count.Min; cells /= 2 {
		if bytes(cells) <= spec.Memory {
			return spec.With(count.Name, cells), nil
		}
	}
	return spec, budgetTooSmall(spec.Memory, bytes(count.Min))
}

// spendMemory gives the design as many cells as its budget holds, if it has one.
// They come in groups of unit.
func (d *Design) spendMemory(cellBits int, unit uint64) error {
	if d.Memory == 0 {
		return nil
	}
	d.M = roundDown(8*d.Memory/uint64(cellBits), unit)
	if d.M == 0 {
		return budgetTooSmall(d.Memory, (unit*uint64(cellBits)+7)/8)
	}
	return nil
}

func budgetTooSmall(budget, least uint64) error {
	return fmt.Errorf("memory=%s is too little: the smallest filter with these settings takes %d bytes", FormatSize(budget), least)
}

// sizeGivenBy names the setting that fixed the size, for messages.
func (d *Design) sizeGivenBy() string {
	switch {
	case d.Memory != 0:
		return "memory"
	case d.Bits != 0:
		return "bits"
	}
	return "m"
}

// FormatSize writes a number of bytes exactly, so that it can be typed again:
// 30GB, 512MiB or 1050B.
func FormatSize(bytes uint64) string {
	for _, unit := range []struct {
		name  string
		bytes uint64
	}{{"TiB", 1 << 40}, {"TB", 1e12}, {"GiB", 1 << 30}, {"GB", 1e9}, {"MiB", 1 << 20}, {"MB", 1e6}, {"KB", 1e3}, {"KiB", 1 << 10}} {
		if bytes != 0 && bytes%unit.bytes == 0 {
			return fmt.Sprint(bytes/unit.bytes, unit.name)
		}
	}
	return fmt.Sprint(bytes, "B")
}
