package engine

import (
	"fmt"

	"bloomlab/engine/hashing"
)

// CanUse reports whether filters of this kind can use a hash.
func (k *Kind) CanUse(family *hashing.Family) bool {
	return family.Stretches() || k.AnyHash && (family.FixedK() == 0 || k.Takes("k"))
}

func (d *Design) checkHash() error {
	switch formulas := d.family.FixedK(); {
	case !d.kind.CanUse(d.family):
		return &HashError{d.kind, d.family}
	case formulas == 0:
		return nil
	case formulas > MaxK:
		return fmt.Errorf("a textbook hash has at most %d formulas, not %d", MaxK, formulas)
	case d.K != 0 && d.K != formulas:
		return fmt.Errorf("k=%d, but the hash gives k=%d, one for each formula: leave k out", d.K, formulas)
	case d.Seed != 0:
		return fmt.Errorf("a textbook hash has no seed: add the %d in its formulas", d.Seed)
	}
	d.K = d.family.FixedK()
	return nil
}
