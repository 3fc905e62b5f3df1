package engine

import (
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/stat/combin"

	"bloomlab/engine/cells"
	"bloomlab/engine/theory"
)

// The working of the classic filter, and of the kinds that are sized like it.

func classicSteps(w *Working) {
	w.showSizing("", "")
	w.showThreeRates()
	w.ShowMemory("m")
}

func countingSteps(w *Working) {
	w.showSizing("width", "")
	w.showThreeRates()
	w.ShowWhole("The value at which a counter sticks", "most = 2^width - 1", 1<<counterWidth(w.Design)-1)
	w.ShowMemory("m * width")
}

func (w *Working) showThreeRates() {
	if w.N == 0 {
		return
	}
	cell, throws := w.kind.Cell, float64(w.K)*float64(w.N)
	w.Show("The chance that a "+cell+" stays clear: every hash of every key misses it",
		"clear = (1 - 1/m)^(k * n)", math.Exp(throws*math.Log1p(-1/float64(w.M))))
	w.ShowRate("The rate, if each of a key's k "+cell+"s is in use independently of the others",
		"independent = (1 - (1 - 1/m)^(k * n))^k", theory.Independent(w.M, w.N, w.K))
	w.showTextbookRate()
	w.Note("It puts e^(-1/m) for 1 - 1/m. That is a little larger, so this rate is lower.")
	if w.K == 1 {
		w.ShowRate("The exact rate: with one hash, independence assumes nothing", "exact = 1 - (1 - 1/m)^n", w.RateAt(w.N))
		return
	}
	w.showExactRate("The exact rate. The two above take every filter to be as full as the average. " +
		"But fuller ones add more false positives than emptier ones save, so this one is never lower")
}

func (w *Working) showTextbookRate() {
	w.ShowRate("The textbook's rate", "textbook = (1 - e^(-k * n / m))^k", theory.Textbook(w.M, w.N, w.K))
}

func (w *Working) showExactRate(what string) {
	const negligible = 1e-8 // of the sum
	rate := w.RateAt(w.N)
	different, allSet := theory.ExactTerms(w.M, w.N, w.K)
	var terms []string
	var counts []int
	for j := 1; j <= w.K; j++ {
		if different[j]*allSet[j] > negligible*rate {
			terms = append(terms, fmt.Sprintf("%.7g * %.7g", different[j], allSet[j]))
			counts = append(counts, j)
		}
	}
	if terms == nil {
		w.ShowRate(what, "exact", rate)
		w.Note("It is not quite 0, but too small for a computer's ordinary numbers.")
		return
	}
	which := fmt.Sprintf("The terms that matter are j = %d to %d.", counts[0], counts[len(counts)-1])
	if len(counts) == 1 {
		which = fmt.Sprintf("The one term that matters is j = %d.", counts[0])
	}
	w.ShowRate(what, "exact = sum over j of D(j) * S(j)", rate)
	w.WrittenOut(strings.Join(terms, " + "))
	w.Note("D(j) is the chance that a key's hashes pick j different " + w.kind.Cell + "s. S(j) is the chance that j given ones " +
		"are all in use: the sum over i of (-1)^i C(j,i) (1-i/m)^(kn). " + which)
}

func partitionedSteps(w *Working) {
	w.showSizing("", "k")
	w.ShowWhole("The bits in each slice", "slice = m / k", w.M/uint64(w.K))
	if w.N != 0 {
		w.Show("The chance that a bit stays clear: every key misses it",
			"clear = (1 - 1/slice)^n", math.Exp(float64(w.N)*math.Log1p(-float64(w.K)/float64(w.M))))
		w.ShowRate("The exact rate: slices really are independent", "exact = (1 - (1 - 1/slice)^n)^k", w.RateAt(w.N))
		w.showTextbookRate()
		w.Note("It puts e^(-k/m) for 1 - 1/slice. That is a little larger, so this rate is lower.")
	}
	w.ShowMemory("m")
}

func blockedSteps(w *Working) {
	w.ShowWhole("The bits that a key sets, one in each word of its block", "k", cells.BlockWords)
	w.showSizing("", fmt.Sprint(cells.BlockBits))
	blocks := w.M / cells.BlockBits
	w.ShowWhole("The blocks, each of eight 32-bit words", "b = m / 256", blocks)
	if w.N != 0 {
		mean := float64(w.N) / float64(blocks)
		w.Show("The keys in an average block", "mean = n / b", mean)
		w.ShowRate("The rate, if every block held just that many",
			"even = (1 - (31/32)^(n / b))^8", math.Pow(-math.Expm1(mean*math.Log(31.0/32)), cells.BlockWords))

		terms := "1"
		for i := 1; i <= cells.BlockWords; i++ {
			terms += fmt.Sprintf(" %c %d * (1 - (1 - (31/32)^%d)/b)^n", "+-"[i%2], combin.Binomial(cells.BlockWords, i), i)
		}
		w.ShowRate("The exact rate, since blocks get different numbers of keys",
			"exact = sum over i of (-1)^i * C(8,i) * (1 - (1 - (31/32)^i)/b)^n", w.RateAt(w.N))
		w.WrittenOut(terms)
		w.Note("Term i is for i of a key's eight bits being clear, and C(8,i) is the ways to choose them. " +
			"The terms nearly cancel, so a low rate needs many digits.")
	}
	w.ShowMemory("m")
}
