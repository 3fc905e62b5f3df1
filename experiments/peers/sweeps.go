package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"time"

	"github.com/bits-and-blooms/bloom/v3"

	"bloomlab/repl"
	"bloomlab/repl/shell"
)

const bitsAndBlooms = "bits-and-blooms"

// A sweep is the experiment n=1e5 m=1e6 trials=10 probes=1e6 over some k.
type sweep struct {
	n, m, probes  uint64
	firstK, lastK uint
}

const (
	sweepTrials = 10
	shownK      = 7 // whose rate the table shows
)

func sweepRaces(shrink uint64) []race {
	all := sweep{1e5 / shrink, 1e6 / shrink, 1e6 / shrink, 1, 12}
	one := all
	one.firstK, one.lastK = shownK, shownK
	return []race{
		{name: "sweep k=1..12", peer: bitsAndBlooms, jobs: []job{{", two threads", 20}}, ours: all.ours(2),
			theirs: all.plainLoop, long: true},
		{name: "sweep k=7", peer: bitsAndBlooms, jobs: []job{{", one thread", 3}}, ours: one.ours(1), theirs: one.plainLoop},
	}
}

// ours types the command, so sizing, theory and intervals are timed too.
func (s sweep) ours(threads int) side {
	return func() ([]lap, error) {
		var out bytes.Buffer
		start := time.Now()
		session, err := repl.New(shell.Options{Stdout: &out, Stderr: os.Stderr, JSON: true, Seed: 1, Threads: threads, MaxMemory: "4GiB"})
		if err != nil {
			return nil, err
		}
		line := fmt.Sprintf("sweep n=%d m=%d k=%d..%d trials=%d probes=%d out=none", s.n, s.m, s.firstK, s.lastK, sweepTrials, s.probes)
		if err := session.Exec(context.Background(), line); err != nil {
			return nil, err
		}
		spent := time.Since(start)
		var result struct{ Points []struct{ Measured float64 } }
		if err := json.Unmarshal(out.Bytes(), &result); err != nil {
			return nil, err
		}
		return []lap{{time: spent, rate: result.Points[shownK-s.firstK].Measured, bytes: s.m / 8}}, nil
	}
}

// plainLoop gets its keys from bloomlab's generator, which is the cheapest to hand.
func (s sweep) plainLoop() ([]lap, error) {
	start, shownHits := time.Now(), 0
	for k := s.firstK; k <= s.lastK; k++ {
		hits := 0
		for trial := range uint64(sweepTrials) {
			filter, first := bloom.New(uint(s.m), k), trial*(s.n+s.probes)
			for keys := range randomKeys(first, s.n) {
				for _, key := range keys {
					filter.Add(key)
				}
			}
			for keys := range randomKeys(first+s.n, s.probes) {
				for _, key := range keys {
					if filter.Test(key) {
						hits++
					}
				}
			}
		}
		if k == shownK {
			shownHits = hits
		}
	}
	return []lap{{time: time.Since(start), rate: float64(shownHits) / float64(sweepTrials*s.probes), bytes: s.m / 8}}, nil
}
