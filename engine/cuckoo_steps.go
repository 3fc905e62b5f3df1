package engine

import (
	"math"

	"bloomlab/engine/theory"
)

func cuckooSteps(w *Working) {
	shape := cuckooShape(w.Design)
	w.Let("f", float64(shape.Fingerprint))
	showFingerprint(w, shape)
	switch sized := w.showBudget("f"); {
	case !sized:
		w.showAssumed("n")
		w.ShowWhole("The slots, found by search", "m", w.M)
		w.Note("They are the fewest in which n keys reliably fit, and meet the target if there is one. Buckets come in pairs.")
	case w.Given.N == 0 && w.Given.Bits == 0 && w.N != 0:
		w.ShowWhole("The most keys that reliably fit and meet the target, found by search", "n", w.N)
	}
	if w.M < w.cellsSoFar() {
		w.showRounding("(2 * bucket)")
		w.Note("Buckets come in pairs, so that every key has two different ones.")
	} else {
		w.showRounding("bucket")
	}
	w.ShowWhole("The buckets", "b = m / bucket", shape.Buckets)
	w.ShowWhole("The different fingerprints, since 0 marks an empty slot", "prints = 2^f - 1", 1<<shape.Fingerprint-1)
	if w.N != 0 {
		showCuckooRates(w, shape)
	}
	w.ShowMemory("m * f")
}

func showFingerprint(w *Working, shape theory.CuckooTable) {
	w.showAssumed("fpr")
	what := "The bits in a fingerprint"
	if w.Given.Get("fingerprint") == 0 {
		what += ", found by trying every length"
		if w.FPR != 0 {
			w.Show("The textbook's fingerprint: a lookup compares it with two full buckets",
				"textbook_f = log2(2 * bucket / fpr)", math.Log2(2*float64(shape.BucketSize)/w.FPR))
		}
	}
	w.ShowWhole(what, "f", uint64(shape.Fingerprint))
}

func showCuckooRates(w *Working, shape theory.CuckooTable) {
	load := float64(w.N) / float64(w.M)
	w.ShowRate("The share of slots in use", "load = n / m", load)
	w.ShowRate("The textbook's rate, from the fingerprints in two average buckets",
		"textbook = 1 - e^(-2 * bucket * n / m / prints)", theory.CuckooTextbook(shape.BucketSize, shape.Fingerprint, load))

	const what = "The exact rate: some key has the same fingerprint and the same two buckets"
	const paired = "1 - (1 - 2 / (b * prints))^n"
	if shape.Buckets%2 == 0 {
		w.ShowRate(what, "exact = "+paired, w.RateAt(w.N))
		return
	}
	w.ShowRate(what, "exact = (1 - 1/b) * ("+paired+") + 1/b * (1 - (1 - 1 / (b * prints))^n)", w.RateAt(w.N))
	w.Note("The number of buckets is odd, so one key in b gets the same bucket twice. The second term is for those.")
}
