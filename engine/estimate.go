package engine

import (
	"math"

	"bloomlab/engine/theory"
)

// An Estimate is a count of distinct keys, with its standard error.
type Estimate struct {
	Keys, Error float64
	// AtLeast means that there could be any number more, because every cell
	// is set or because cells that keys need have been cleared.
	AtLeast bool
	// AtMost means that there could be any number fewer, because cells are
	// set that no key needs.
	AtMost bool
}

// Interval returns the 95% interval. With AtLeast it has no upper end, and
// with AtMost it starts at 0.
func (e Estimate) Interval() (low, high float64) {
	low, high = max(0, e.Keys-1.96*e.Error), e.Keys+1.96*e.Error
	if e.AtLeast {
		high = math.Inf(1)
	}
	if e.AtMost {
		low = 0
	}
	return low, high
}

// A Distortion says how a filter's cells may differ from those that adding its
// keys to an empty filter would give. Formulas hold only where there is none.
type Distortion struct {
	Extra   bool `json:"extra,omitempty"`   // an intersection, or a delete that met a stuck counter
	Missing bool `json:"missing,omitempty"` // cleared bits, or the delete of a false positive
}

// A Distortable filter remembers its Distortion.
type Distortable interface {
	Filter
	Distortion() *Distortion
}

// distortionIn returns a filter's own record, or a blank one for a kind that keeps none.
func distortionIn(f Filter) *Distortion {
	if d, ok := f.(Distortable); ok {
		return d.Distortion()
	}
	return new(Distortion)
}

// DistortionOf returns the Distortion of any filter.
func DistortionOf(f Filter) Distortion { return *distortionIn(f) }

// NoteWrongDelete tells a filter what it cannot know itself: that a key which
// it deleted was a false positive.
func NoteWrongDelete(f Filter) { distortionIn(f).Missing = true }

// qualify turns an estimate into a bound where the cells are distorted.
func (d Distortion) qualify(e Estimate) Estimate {
	e.AtLeast, e.AtMost = e.AtLeast || d.Missing, d.Extra
	return e
}

// A fillModel relates the cells in use to the keys that were added.
type fillModel struct {
	cells uint64
	keys  func(used float64) float64
	error func(fill float64) float64
}

func classicFill(m uint64, k int) fillModel {
	return fillModel{
		cells: m,
		keys:  func(used float64) float64 { return theory.KeysFromFill(m, k, used) },
		error: func(fill float64) float64 { return theory.EstimateError(m, k, fill) },
	}
}

func (f fillModel) estimate(used uint64) Estimate {
	if used == f.cells {
		// If 3 cells were expected to stay empty, none would with chance e^-3.
		return Estimate{Keys: max(1, f.keys(max(0, float64(used)-3))), AtLeast: true}
	}
	return Estimate{Keys: f.keys(float64(used)), Error: f.error(float64(used) / float64(f.cells))}
}

// relativeError is the theory of estimate at an expected fill. It is a
// first-order formula, so it is NaN once few cells stay empty.
func (f fillModel) relativeError(fill float64, keys uint64) float64 {
	const fewCells = 30
	if (1-fill)*float64(f.cells) < fewCells {
		return math.NaN()
	}
	return f.error(fill) / float64(keys)
}
