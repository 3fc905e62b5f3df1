package experiments

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func TestReferenceIntervals(t *testing.T) {
	text, err := os.ReadFile("testdata/reference.json")
	if err != nil {
		t.Fatal(err)
	}
	var reference struct {
		Intervals struct {
			Rows []struct {
				Hits      []float64 `json:"hits_per_trial"`
				Probes    float64   `json:"probes_per_trial"`
				Effect    float64   `json:"design_effect"`
				Low, High float64
			}
		}
	}
	if err := json.Unmarshal(text, &reference); err != nil || len(reference.Intervals.Rows) == 0 {
		t.Fatal("no rows", err)
	}
	for _, r := range reference.Intervals.Rows {
		var trials []tally
		for _, hits := range r.Hits {
			trials = append(trials, tally{hits, r.Probes})
		}
		_, low, high := proportion(trials, usualLevel)
		for _, pair := range [][2]float64{{low, r.Low}, {high, r.High}, {designEffect(trials, usualLevel), r.Effect}} {
			if !(math.Abs(pair[0]-pair[1]) <= 1e-8*pair[1]) {
				t.Errorf("%+v: got %.12g for %.12g", r, pair[0], pair[1])
			}
		}
	}
}

func TestIntervalsOfHugeAndTinyCounts(t *testing.T) {
	for _, of := range []float64{0.01, 1, 1e3, 1e7, 1e11, 1e15} {
		for _, share := range []float64{0, 1 / of, 1e-3, 0.5, 1} {
			share = min(1, share)
			if low, high := ClopperPearson(share*of, of, usualLevel); !(0 <= low && low <= share && share <= high && high <= 1) {
				t.Errorf("%g of %g: %g to %g", share, of, low, high)
			}
		}
	}
	// Where the limits take over, they agree with the general routine.
	for _, c := range [][2]float64{{3, 4e6}, {1.1e6, 5e6}} {
		want := distuv.Beta{Alpha: c[0], Beta: c[1]}.Quantile(0.975)
		if got := betaQuantile(c[0], c[1], 0.975); math.Abs(got/want-1) > 1e-5 {
			t.Errorf("%v: %g, want %g", c, got, want)
		}
	}
}
