package experiments

import (
	"context"
	"errors"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"

	"bloomlab/engine"
	"bloomlab/wordlists"
)

// A Measurement is the false-positive rate of one filter.
type Measurement struct {
	Probes   uint64   `json:"probes"`
	Hits     uint64   `json:"hits"`
	Measured Number   `json:"measured"`
	Low      Number   `json:"low"`
	High     Number   `json:"high"`
	Skipped  uint64   `json:"skipped"` // members and repeats
	Examples []string `json:"examples"`
	// Lookups and Passed are Probes and Hits with the repeats counted too.
	Lookups uint64 `json:"lookups"`
	Passed  uint64 `json:"passed"`
}

const mostExamples = 3

// A prober counts the keys that a filter reports, though they are not members.
type prober struct {
	Measurement
	filter  engine.Checker
	members *engine.Exact // may be nil
}

func (p *prober) probe(keys *engine.Batch) error {
	if _, err := engine.Accepts(p.filter, keys); err != nil {
		return err
	}
	p.Probes += uint64(keys.Len())
	for _, key := range p.filter.Check(keys) {
		if p.members != nil && p.members.Copies(keys, key) > 0 {
			p.Probes--
			p.Skipped++
			continue
		}
		p.Hits++
		if len(p.Examples) < mostExamples {
			p.Examples = append(p.Examples, string(keys.Key(key)))
		}
	}
	return nil
}

// concluded adds the rate and its interval to the counts.
func (m Measurement) concluded() Measurement {
	value, low, high := proportion([]tally{{float64(m.Hits), float64(m.Probes)}}, usualLevel)
	m.Measured, m.Low, m.High = Number(value), Number(low), Number(high)
	m.Lookups, m.Passed = m.Lookups+m.Probes, m.Passed+m.Hits
	m.Examples = append([]string{}, m.Examples[:min(mostExamples, len(m.Examples))]...)
	return m
}

// Contradicts reports whether chance cannot account for the gap to a rate.
func (m Measurement) Contradicts(rate float64) bool {
	low, high := ClopperPearson(float64(m.Hits), float64(m.Probes), 1-falseAlarms)
	return !holds(Number(low), Number(rate), Number(high))
}

// Measure probes a filter with keys that no source yields. Members may be nil.
func Measure(ctx context.Context, f engine.Checker, members *engine.Exact, probes uint64, r Resources) (Measurement, error) {
	const worthAThread = 50_000
	if f.Design().Family().Listed() {
		return Measurement{}, errors.New("its hash has positions only for the keys that it lists, so it cannot be probed with others")
	}
	strangers := Strangers(f.Design(), r.Seed)
	probers := make([]prober, min(uint64(r.Threads), 1+probes/worthAThread))
	share := probes/uint64(len(probers)) + 1
	r.Meter.total.Add(probes)
	var workers errgroup.Group
	for i := range probers {
		workers.Go(func() error {
			// Each thread counts in a prober of its own, so that they share no memory.
			own, first := prober{filter: f, members: members}, uint64(i)*share
			defer func() { probers[i] = own }()
			w := worker{meter: r.Meter}
			return w.each(ctx, wordlists.Part(strangers, first, min(share, probes-first)), own.probe)
		})
	}
	err := workers.Wait()
	var sum Measurement
	for _, p := range probers {
		sum.Probes, sum.Hits, sum.Skipped = sum.Probes+p.Probes, sum.Hits+p.Hits, sum.Skipped+p.Skipped
		sum.Examples = slices.Concat(sum.Examples, p.Examples)
	}
	return sum.concluded(), err
}

// MeasureOn probes a filter with up to so many keys of a source, skipping
// members and repeats. Members may be nil.
func MeasureOn(ctx context.Context, f engine.Checker, members *engine.Exact, source wordlists.Source,
	o wordlists.Options, probes uint64, r Resources) (Measurement, error) {
	p := prober{filter: f}
	var seen *engine.Exact
	if source.Repeats() {
		seen = newSet(r.Memory)
	}
	var fresh, repeats [][]byte
	var batch engine.Batch
	r.Meter.total.Add(probes)
	err := Pump{Serial: r.Threads == 1}.Stream(ctx, source, o, func(keys *engine.Batch) error {
		fresh, repeats = fresh[:0], repeats[:0]
		for i, key := range keys.Keys() {
			if p.Probes+uint64(len(fresh)) == probes {
				break
			}
			isNew, err := firstSight(seen, &batch, keys.Keys()[i:i+1])
			if err != nil {
				return errors.New("remembering the probes, to skip repeats, would pass --max-memory: lower probes=")
			}
			switch {
			case members != nil && members.Copies(keys, i) > 0:
				p.Skipped++
			case isNew:
				fresh = append(fresh, key)
			default:
				repeats = append(repeats, key)
				p.Skipped++
			}
		}
		batch.Reset(repeats)
		p.Lookups += uint64(len(repeats))
		p.Passed += uint64(len(f.Check(&batch)))
		batch.Reset(fresh)
		r.Meter.done.Add(uint64(len(fresh)))
		if err := p.probe(&batch); err != nil || p.Probes < probes {
			return err
		}
		return io.EOF
	})
	return p.concluded(), err
}

// firstSight adds one key to those seen, and reports whether it is new.
func firstSight(seen *engine.Exact, batch *engine.Batch, key [][]byte) (bool, error) {
	if seen == nil {
		return true, nil
	}
	before := seen.Len()
	batch.Reset(key)
	_, err := seen.Add(batch)
	return seen.Len() > before, err
}
