package experiments

import (
	"cmp"
	"slices"

	"bloomlab/engine"
)

// This file holds what is special to sweeps of real systems. Their theory is that
// of an ideal filter of the same size, so a gap is a finding about the system.

// OfSystems reports whether the sweep measured real systems.
func (s *Sweep) OfSystems() bool { return slices.Contains(s.Settings, "like") }

// kinds lists the kinds that the plan builds. Where it has systems, they decide.
func (p *Plan) kinds() (kinds []*engine.Kind) {
	at := slices.IndexFunc(p.Axes, func(a Axis) bool { return a.Name == "like" })
	if at < 0 {
		return p.Kinds
	}
	for _, like := range p.Axes[at].Values {
		kinds = append(kinds, engine.FindKind(engine.FindSystem(like.Name).Kind))
	}
	return kinds
}

// systemSpec completes the spec of a point that has like=. Some systems are asked
// for a rate and others for bits a key; given both, each takes its own.
func systemSpec(spec engine.Spec, point *Point) engine.Spec {
	spec.Like, spec.As = point.Settings["like"].Name, point.Settings["as"].Name
	system := engine.FindSystem(spec.Like)
	spec.Kind = system.Kind
	if spec.FPR != 0 && spec.Bits != 0 {
		unused := "fpr"
		if slices.Contains(system.Sizing, "fpr") {
			unused = "bits"
		}
		spec = spec.With(unused, 0)
		delete(point.Settings, unused)
	}
	spec.N = cmp.Or(spec.N, defaultN)
	return spec
}

// describeSystem sets a system's point beside the rate that it was asked for.
func (j *job) describeSystem(m *Metric) {
	d, point := j.design, j.point
	point.Settings["kind"], point.Settings["as"] = Value{Name: d.Kind}, Value{Name: d.As}
	for _, own := range d.KindInfo().Own { // the system fixes them
		delete(point.Settings, own.Name)
	}
	point.Textbook, point.Bound = Unknown, 0
	if m.CountsProbes() {
		point.Target = Number(d.FPR)
	}
}

// OverTarget reports whether the whole of a point's interval is above the rate that was asked for.
func (p *Point) OverTarget() bool { return p.Target > 0 && p.Low > p.Target }
