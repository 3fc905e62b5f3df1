package experiments

import (
	"testing"

	"bloomlab/engine"
	"bloomlab/wordlists"
)

func TestARepeatThatTwoFiltersPassCountsOnce(t *testing.T) {
	var targets []Target
	for range 2 {
		full, err := engine.New(engine.Spec{M: 1, K: 1})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := full.Add(engine.Keys("ant")); err != nil {
			t.Fatal(err)
		}
		targets = append(targets, Target{Filter: full.(engine.Checker)})
	}
	const requests = 1000
	source := wordlists.Source{Name: "zipf", First: 1, Last: requests}
	joint, err := MeasureOn(t.Context(), targets, source, wordlists.Options{Seed: 1}, requests, resources(1, 1))
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range append(joint.Each, joint.Any) {
		if m.Probes >= requests || m.Lookups != requests || m.Passed != requests {
			t.Errorf("full filters pass all %d requests, some of them repeats, but got %+v", requests, m)
		}
	}
}

func TestOnlyAWholeIntervalIsOverTheRateAskedFor(t *testing.T) {
	p := Point{Low: 0.01, Measured: 0.02, High: 0.03}
	for target, want := range map[Number]bool{0: false, 0.005: true, 0.015: false, 0.025: false, 0.04: false} {
		p.Target = target
		if p.OverTarget() != want {
			t.Errorf("1%% to 3%%, with a target of %v: over is %v", target, !want)
		}
	}
}
