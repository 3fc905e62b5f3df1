package engine

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"bloomlab/engine/hashing"
)

// A System is a real library or database: one of the kinds, with a sizing, a
// hash and perhaps a file format of its own. Spec.Like chooses one.
type System struct {
	Name    string
	Version string // that it was checked against
	Summary string
	About   string
	Kind    string
	Sizing  []string // which of n, fpr, m, k and bits it takes

	own        Own // the kind's own settings, which it fixes
	hashing    *hashing.Library
	size       sizingRule
	unit       uint64 // m is a multiple of it
	mostCells  uint64 // 0 is MaxM
	mostHashes int    // 0 is MaxK
	file       *nativeFile

	families sync.Map // by form: filters with the very same family share a batch's hashes
}

// KeyForms lists the values of Spec.As.
var KeyForms = func() (names []string) {
	for _, form := range hashing.Forms {
		names = append(names, string(form))
	}
	return names
}()

// FindSystem returns the system with that name, in any letter case, or nil.
func FindSystem(name string) *System {
	for _, s := range Systems {
		if strings.EqualFold(s.Name, name) {
			return s
		}
	}
	return nil
}

// System returns the system that the design is like, or nil.
func (d *Design) System() *System { return d.system }

// ErrAsAlone is the error for As without Like.
var ErrAsAlone = errors.New("as= says how a real system turns keys into bytes, so it needs like=")

// adoptSystem fills in what follows from Like, and refuses what goes against it.
func adoptSystem(spec Spec) (Spec, *System, error) {
	s := FindSystem(spec.Like)
	switch {
	case spec.Like == "" && spec.As != "":
		return spec, nil, ErrAsAlone
	case spec.Like == "":
		return spec, nil, nil
	case s == nil:
		return spec, nil, fmt.Errorf("there is no system %.40q", spec.Like)
	case spec.Kind != "" && !strings.EqualFold(spec.Kind, s.Kind):
		return spec, nil, fmt.Errorf("like=%s is a %s filter, not %s: leave the kind out", s.Name, s.Kind, spec.Kind)
	case spec.Hash != "" && spec.Hash != s.Name:
		return spec, nil, fmt.Errorf("like=%s has a hash of its own: leave hash= out", s.Name)
	}
	spec.Like, spec.Kind, spec.As = s.Name, s.Kind, strings.ToLower(cmp.Or(spec.As, string(hashing.Text)))
	if !slices.Contains(KeyForms, spec.As) {
		return spec, nil, fmt.Errorf("as= must be one of %s, not %.40q", strings.Join(KeyForms, ", "), spec.As)
	}
	for _, setting := range Settings {
		if spec.Get(setting.Name) != 0 && setting.Name != "seed" && !slices.Contains(s.Sizing, setting.Name) {
			return spec, nil, fmt.Errorf("like=%s takes no %s=: it takes %s", s.Name, setting.Name, strings.Join(s.Sizing, ", "))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.own)) {
		if given := spec.Get(name); given != 0 && given != s.own[name] {
			return spec, nil, fmt.Errorf("like=%s has %s=%s: leave it out", s.Name, name, FormatNumber(s.own[name]))
		}
		spec = spec.With(name, s.own[name])
	}
	return spec, s, nil
}

func (s *System) family(as string) *hashing.Family {
	family, _ := s.families.LoadOrStore(as, s.hashing.Family(hashing.Form(as)))
	return family.(*hashing.Family)
}

// shape is the m and k that the system gives so many keys.
func (s *System) shape(n uint64, fpr, bits float64) (m uint64, k int) {
	cells, hashes := s.size.solve(float64(n), fpr, bits)
	return roundUp(uint64(min(2*MaxM, max(1, cells))), s.unit), int(hashes)
}

// solve takes the place of the kind's own sizing. A chain sizes its stages itself.
func (s *System) solve(d *Design) error {
	const defaultBits = 10
	takes := func(name string) bool { return slices.Contains(s.Sizing, name) }
	switch {
	case d.kind.Grows:
		return d.kind.Solve(d)
	case d.M == 0 && d.K == 0:
		d.N = cmp.Or(d.N, DefaultN)
		if takes("fpr") {
			d.FPR = cmp.Or(d.FPR, DefaultFPR)
		} else {
			d.Bits = cmp.Or(d.Bits, defaultBits)
		}
		if d.Bits != math.Floor(d.Bits) {
			return fmt.Errorf("like=%s takes whole bits a key, not %s", s.Name, FormatNumber(d.Bits))
		}
		d.M, d.K = s.shape(d.N, d.FPR, d.Bits)
	case d.M == 0 || d.K == 0 && takes("k") || d.FPR != 0 || d.Bits != 0:
		return fmt.Errorf("like=%s works out its own shape: give it n and %s, or else %s",
			s.Name, s.Sizing[1], strings.Join(s.Sizing[2:], " and "))
	default:
		d.roundCells(s.unit)
		if !takes("k") {
			_, d.K = s.shape(1, DefaultFPR, 0)
		}
	}
	if most := cmp.Or(s.mostCells, MaxM); d.M > most {
		return fmt.Errorf("like=%s has at most %d bits, and this filter needs more", s.Name, most)
	}
	if most := cmp.Or(s.mostHashes, MaxK); d.K > most {
		return fmt.Errorf("like=%s has at most %d hashes here, not %d", s.Name, most, d.K)
	}
	return nil
}

func (s *System) steps(w *Working) {
	if w.RoundedFrom != 0 {
		w.Let("m", float64(w.RoundedFrom))
		w.ShowWhole("The bits, rounded up as "+s.Name+" stores them", fmt.Sprintf("m = %d * ceil(m / %[1]d)", s.unit), w.M)
	}
	if w.Given.M == 0 {
		w.showAssumed(s.Sizing[:2]...)
		w.ShowWhole("The bits, by the rule of "+s.Name, "m = "+s.size.cells, w.M)
		if s.size.hashes != "" {
			w.ShowWhole("The hashes, by the rule of "+s.Name, "k = "+s.size.hashes, uint64(w.K))
		}
	}
	w.Let("m", float64(w.M))
	if w.N != 0 {
		w.ShowRate("The rate of a filter of this shape with an ideal hash. The system's own has to be measured",
			"ideal", w.RateAt(w.N))
	}
	w.ShowMemory("m")
}
