package engine_test

import (
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"bloomlab/engine"
)

var update = flag.Bool("update", false, "write a saved file for each kind that has none")

func savable(k *engine.Kind) bool { return !k.KeepsKeys }

// keptFilter is what the files in testdata hold.
func keptFilter(t failer, kind *engine.Kind) engine.Filter {
	spec := sized(kind, 300, 0.01)
	if spec.Seed = 7; kind.Grows {
		spec.N = 50
	}
	if kind.Takes("registers") {
		spec = spec.With("registers", 256)
	}
	return addAll(t, mustNew(t, spec), memberKeys[:300])
}

// These files must never be rewritten: users have others like them.
func TestKeptFilesStillOpen(t *testing.T) {
	eachKind(t, savable, func(t *testing.T, kind *engine.Kind) {
		path := filepath.Join("testdata", fmt.Sprintf("%s-%d.bloom", kind.Name, max(1, kind.Format)))
		file, err := os.ReadFile(path)
		if err != nil && *update {
			file = saved(t, keptFilter(t, kind))
			err = os.WriteFile(path, file, 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
		f, err := load(file)
		if err != nil {
			t.Fatal(err)
		}
		if !sameCells(f, addAll(t, f.Design().Build(), memberKeys[:300])) {
			t.Error("the same keys now give other cells")
		}
		if checks(kind) && positives(f, memberKeys[:300]) != 300 {
			t.Error("it has lost keys")
		}
	})
}

func TestEveryCutAndFlipIsRefused(t *testing.T) {
	long(t)
	eachKind(t, savable, func(t *testing.T, kind *engine.Kind) {
		file := saved(t, keptFilter(t, kind))
		for i := range file {
			flipped := slices.Clone(file)
			flipped[i] ^= 1 << (i % 8)
			for _, damaged := range [][]byte{file[:i], flipped} {
				if _, err := load(damaged); err == nil {
					t.Fatalf("damage at byte %d of %d went unnoticed", i, len(file))
				}
			}
		}
		if _, err := load(append(file, 0)); err == nil {
			t.Error("a trailing byte went unnoticed")
		}
	})
}

// forged has a checksum that holds, whatever its header claims.
func forged(header string, cells []byte) []byte {
	file := binary.LittleEndian.AppendUint32([]byte(engine.Magic), 1)
	file = slices.Concat(binary.LittleEndian.AppendUint32(file, uint32(len(header))), []byte(header), cells)
	return binary.LittleEndian.AppendUint32(file, crc32.ChecksumIEEE(file))
}

var forgedHeaders = []string{
	`{"kind":"classic","m":8000000000000,"k":3}`,
	`{"kind":"classic","m":4000000000,"k":3}`,
	`{"kind":"classic","m":16,"k":-3}`,
	`{"kind":"classic","m":16}`,
	`{"kind":"classic","m":12,"k":3}`,
	`{"kind":"counting","m":4,"k":3,"own":{"width":64}}`,
	`{"kind":"partitioned","m":16,"k":3}`,
	`{"kind":"cuckoo","m":4}`,
	`{"kind":"exact"}`,
	`{"kind":"fuse","n":1,"own":{"fingerprint":1},"state":{"keys":1,"segment":262144,"segments":4000000000,"multiplier":1}}`,
	`{"kind":"window","n":1,"fpr":0.9,"own":{"generations":2},"state":{"generations":[{"m":8,"k":1,"capacity":1},{"m":8,"k":1,"capacity":1}],"current":2}}`,
	`{"kind":"scalable","fpr":0.5,"state":[{"m":16,"k":3,"capacity":1}]}`,
	`{"kind":"scalable","n":1,"fpr":0.5,"m":5,"k":3}`,
	`{"kind":"scalable","n":1,"fpr":0.5,"state":[{"m":8000000000,"k":3,"capacity":1}]}`,
	`{"kind":"scalable","n":1,"fpr":0.5,"state":[{"m":16,"k":0,"capacity":1}]}`,
}

func TestForgedHeadersAllocateLittle(t *testing.T) {
	if _, err := load(forged(`{"kind":"classic","m":16,"k":3}`, []byte{255, 255})); err != nil {
		t.Fatal("an honest header is refused:", err)
	}
	for _, header := range forgedHeaders {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := load(forged(header, []byte{255, 255}))
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, engine.ErrDamaged) || allocated > 1<<20 {
			t.Errorf("%s: %v, after allocating %d bytes", header, err, allocated)
		}
	}
	if _, err := load([]byte("ant\nbee\ncow\nand some more keys\n")); !errors.Is(err, engine.ErrForeign) {
		t.Error(err)
	}
}

func FuzzLoad(f *testing.F) {
	for _, header := range forgedHeaders {
		f.Add(header, []byte{255, 255})
	}
	for _, kind := range engine.Kinds {
		if savable(kind) {
			file := saved(f, keptFilter(f, kind))
			end := 16 + binary.LittleEndian.Uint32(file[12:])
			f.Add(string(file[16:end]), file[end:len(file)-4])
		}
	}
	f.Fuzz(func(t *testing.T, header string, cells []byte) {
		filter, err := load(forged(header, cells))
		if err != nil {
			return
		}
		if grower, ok := filter.(engine.Grower); ok {
			grower.Limit(1 << 20)
		}
		keys := engine.Keys("1", "22", "333")
		added, _ := filter.Add(keys)
		engine.Finish(filter)
		filter.Estimate()
		filter.Trace(keys.Key(0))
		keys.Limit(added)
		if checker, ok := reloaded(t, filter).(engine.Checker); ok && len(checker.Check(keys)) != added && !filter.Design().KindInfo().Forgets {
			t.Fatal("it lost a key")
		}
	})
}
