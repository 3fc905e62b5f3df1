package hashing

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestAFormulaCanCallEveryNamedHash(t *testing.T) {
	const m, seed = 1 << 20, 7
	for _, named := range Families {
		text := named.Name + "(key)"
		own, err := Find(text)
		if err != nil {
			t.Fatal(err)
		}
		first := func(f *Family, m uint64, seed uint32) uint64 {
			h, keys := f.Hasher(m, 1, seed), batchOf("a key")
			return h.Positions(keys, keys.All())[0]
		}
		salted := first(own, m, seed) != first(own, m, 0)
		if salted != (named.Name != "sum") || salted != own.Seeded() || own.NeedsNumbers() {
			t.Errorf("%s: salted %v, seeded %v, needs numbers %v", text, salted, own.Seeded(), own.NeedsNumbers())
		}
	}
	for text, name := range map[string]string{"murmur3(key) * m >> 64": "murmur3", "fnv1a(key)": "fnv1a", "sum(key)": "sum"} {
		if got, want := positions(t, text, "ant", 1009, 1), positions(t, name, "ant", 1009, 1); !slices.Equal(got, want) {
			t.Errorf("%s gives %v, and %s gives %v", text, got, name, want)
		}
	}
}

func TestIndexAndCellsFollowSlicesAndStages(t *testing.T) {
	family, _ := Find("m - len(key) - i")
	keys := batchOf("布隆")
	sliced, stage := family.Sliced(30, 3, 0), family.Hasher(10, 2, 0).Next(50, 2)
	if got := sliced.Positions(keys, keys.All()); !slices.Equal(got, []uint64{8, 17, 26}) {
		t.Errorf("slices: %v", got)
	}
	if got := stage.Positions(keys, keys.All()); !slices.Equal(got, []uint64{46, 45}) {
		t.Errorf("second stage: %v", got)
	}
}

func TestHashersThatShareABatchGetTheirOwnPositions(t *testing.T) {
	// The key 3 has no fourth position, since that would divide by 0.
	family, _ := Find("100*x / (x - i)")
	keys, shared := [][]byte{[]byte("9"), []byte("3"), []byte("20")}, new(Batch)
	shared.Reset(keys)
	for _, h := range []Hasher{
		family.Hasher(97, 1, 0), family.Hasher(97, 3, 0), family.Hasher(97, 2, 0), family.Hasher(97, 5, 0),
		family.Hasher(97, 6, 0), family.Hasher(97, 3, 0), family.Hasher(13, 3, 0), family.Hasher(13, 1, 0).Next(13, 2),
	} {
		alone := new(Batch)
		alone.Reset(keys)
		got, want := h.Hashable(shared), h.Hashable(alone)
		if !slices.Equal(got, want) || (len(want) == 2) != (h.K() > 3) {
			t.Fatalf("k=%d takes the keys %v, and by itself %v", h.K(), got, want)
		}
		if got, want := h.Positions(shared, got), h.Positions(alone, want); !slices.Equal(got, want) {
			t.Errorf("k=%d gives %v, and by itself %v", h.K(), got, want)
		}
	}
}

func TestListedPositions(t *testing.T) {
	if got := positions(t, "cat: 1 2; http://A.b:80： {3, 7};", "http://A.b:80", 8, 2); !slices.Equal(got, []uint64{3, 7}) {
		t.Errorf("got %v", got)
	}
	for text, want := range map[string]string{
		"a: 1; a: 2": "twice", "a: 1; b: 1 2": "as many", "a: 1 2, b: 3 4": "semicolon", "a: -1": "not a position",
		"a:": "no positions", "a: 1; b": "a colon", "\x1b: 1": "cannot be shown",
	} {
		if _, err := Find(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
	one, _ := Find("a: 1 23")
	other, _ := Find("a: 12 3")
	if one.Same(other) {
		t.Error("different lists count as the same hash")
	}
}

func BenchmarkFormulas(b *testing.B) {
	var keys [][]byte
	for i := range uint64(BatchSize) {
		keys = append(keys, strconv.AppendUint(nil, i*Stride, 10))
	}
	for _, text := range []string{"x, 2x+1, 3x+2", "murmur3(key) + i*fnv1a(key)"} {
		family, _ := Find(text)
		h, batch := family.Hasher(1009, 3, 0), new(Batch)
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				batch.Reset(keys)
				h.Positions(batch, h.Hashable(batch))
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*BatchSize), "ns/key")
		})
	}
}
