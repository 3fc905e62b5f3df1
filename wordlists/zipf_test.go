package wordlists

import (
	"bytes"
	"math"
	"testing"
)

func TestZipfAsksForEnglishWordsByRank(t *testing.T) {
	const requests = 200_000
	stream, err := Source{Name: "zipf", Column: "1.5", First: 1, Last: requests}.Sequence(7)
	if err != nil {
		t.Fatal(err)
	}
	var asked, ranked Chunk
	stream.Fill(&asked, 0, requests)
	english(7).Fill(&ranked, 0, 20)
	const total = 2.6062 // of r^-1.5, over 104,334 ranks
	for i, word := range ranked.Keys {
		count := 0.0
		for _, key := range asked.Keys {
			if bytes.Equal(key, word) {
				count++
			}
		}
		if want := requests * math.Pow(float64(i+1), -1.5) / total; math.Abs(count-want) > 4.5*math.Sqrt(want) {
			t.Errorf("rank %d was asked for %g times, not about %.0f", i+1, count, want)
		}
	}
}
