package engine

import (
	"math"

	"bloomlab/engine/theory"
)

// An Estimate is a count of distinct keys, with its standard error.
type Estimate struct {
	Keys, Error float64
	// AtLeast means that every cell is set. Keys is then a lower bound: with
	// fewer, that would happen less than one time in twenty.
	AtLeast bool
}

// Interval returns the 95% interval. For a lower bound, high is infinite.
func (e Estimate) Interval() (low, high float64) {
	if e.AtLeast {
		return e.Keys, math.Inf(1)
	}
	return max(0, e.Keys-1.96*e.Error), e.Keys + 1.96*e.Error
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
