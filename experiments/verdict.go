package experiments

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// falseAlarms is the chance that a correct sweep is said to depart from its
// theory. Missing one 95% interval in a dozen is nothing unusual, so a point
// departs only if it misses at the level 1 - falseAlarms/points.
const falseAlarms = 0.001

// summarise fills in the group's points from their finished trials.
func (g *group) summarise(m *Metric, points int) {
	for i, j := range g.jobs {
		tallies := slices.DeleteFunc(g.tallies[i], func(t tally) bool { return math.IsNaN(t.hits) })
		point := j.point
		if point.Trials, point.Full = len(tallies), int(g.full[i].Load()); point.Trials == 0 {
			continue
		}
		value, low, high := m.summarise(tallies, usualLevel)
		point.Measured, point.Low, point.High = Number(value), Number(low), Number(high)
		if m.countsHits {
			point.Hits = Number(total(tallies).hits)
		}
		strict := 1 - falseAlarms/float64(points)
		switch {
		case !j.comparable() || holds(point.Low, point.Theory, point.High):
			continue
		case !j.oneLuck():
			_, low, high = m.summarise(tallies, strict)
		case m.CountsProbes():
			// Allow for as much luck as one filter could have had.
			probes := float64(j.probes) / (1 + j.filterSpread()*j.rate*float64(j.probes))
			low, high = ClopperPearson(value*probes, probes, strict)
		default:
			continue
		}
		point.Departs = !holds(Number(low), point.Theory, Number(high))
	}
	g.tallies = nil
}

func holds(low, value, high Number) bool {
	const rounding = 1e-12
	return low*(1-rounding) <= value && value <= high*(1+rounding)
}

// comparable reports whether a point has a theory that describes what was
// built. Filters that overflowed hold fewer keys than it assumes.
func (j *job) comparable() bool {
	point := j.point
	return point.Theory.Known() && point.High.Known() && point.Full*100 <= point.Trials
}

// oneLuck reports whether the trials share one throw of the dice, so that their
// interval does not describe the mean that theory predicts.
func (j *job) oneLuck() bool { return j.point.Trials == 1 || j.sameHashes() }

func (j *job) sameHashes() bool { return !j.salted && j.keys.list != nil }

// judged reports whether a point's interval should hold its theory.
func (j *job) judged() bool {
	hardlyVaries := j.filterSpread()*j.rate*float64(j.probes) < 0.5
	return j.comparable() && !j.sameHashes() && (j.point.Trials > 1 || hardlyVaries)
}

func (p *Plan) conclude(jobs []*job, seed uint64, partial bool) *Sweep {
	s := &Sweep{
		Format: SweepFormat, Version: sweepVersion, X: p.x().Name, Y: p.Metric.Name, Seed: seed,
		Precision: p.Precision, Partial: partial, Swept: []string{}, Departs: []string{}, Notes: []string{},
	}
	if len(p.Kinds) > 1 {
		s.Swept = append(s.Swept, "kind")
	}
	for _, axis := range p.Axes {
		if len(axis.Values) > 1 {
			s.Swept = append(s.Swept, axis.Name)
		}
	}
	jobs = slices.DeleteFunc(jobs, func(j *job) bool { return partial && j.point.Trials == 0 })
	for _, j := range jobs {
		point := j.point
		s.Points = append(s.Points, point)
		if j.judged() {
			s.Judged++
			if holds(point.Low, point.Theory, point.High) {
				s.Holding++
			}
		}
		if name := cmp.Or(point.Series, point.Settings["kind"].Name); point.Departs && !slices.Contains(s.Departs, name) {
			s.Departs = append(s.Departs, name)
		}
	}
	for _, name := range settingOrder() {
		if slices.ContainsFunc(s.Points, func(p *Point) bool { _, has := p.Settings[name]; return has }) {
			s.Settings = append(s.Settings, name)
		}
	}
	s.Notes = append(s.Notes, p.notes(jobs)...)
	return s
}

func settingOrder() []string {
	names := []string{"kind", "hash", "keys"}
	for _, s := range Settings() {
		names = append(names, s.Name)
	}
	return names
}

// notes says what a reader of the numbers should know.
func (p *Plan) notes(jobs []*job) (notes []string) {
	note := func(text string, applies func(*job) bool) {
		count := 0
		for _, j := range jobs {
			if applies(j) {
				count++
			}
		}
		switch {
		case count == 0:
		case count == len(jobs):
			notes = append(notes, text)
		default:
			notes = append(notes, fmt.Sprintf("at %d of %d points, %s", count, len(jobs), text))
		}
	}
	note("m was rounded up to whole slices, blocks or buckets", func(j *job) bool { return len(j.design.Notes) > 0 })
	note("only one filter was built, so the interval describes that filter alone", func(j *job) bool { return j.point.Trials == 1 })
	note("with seed= every trial hashes these keys alike, so the interval describes that seed on these keys", func(j *job) bool { return j.point.Trials > 1 && j.sameHashes() })
	note("filters filled up, and were measured with the keys that had fitted", func(j *job) bool { return j.point.Full*100 > j.point.Trials })
	note("the source had fewer keys left than probes= asked for", func(j *job) bool { return j.probes > 0 && j.probes < p.Probes })
	if aimed := p.Trials == AutoTrials && p.Probes == 0 || p.Precision != DefaultPrecision; aimed && !p.Metric.Timed {
		note(fmt.Sprintf("precision=%.6g%% was missed; higher trials= and probes= narrow the intervals", 100*p.Precision), func(j *job) bool {
			point := j.point
			return point.Theory != 0 && (point.Measured > 0 || point.Theory > 0) && float64(point.High-point.Low)/2 > p.Precision*float64(point.Measured)
		})
	}
	return notes
}
