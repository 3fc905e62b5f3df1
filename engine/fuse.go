package engine

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"bloomlab/engine/cells"
	"bloomlab/engine/hashing"
)

// Fuse is the binary fuse filter (Graf and Lemire, 2022). It is built from all
// its keys at once, and in return is the smallest kind here for a large set.
//
// The idea. Give each key a fingerprint of f bits and three cells of f bits. Fill
// the cells so that every key's three XOR to its fingerprint. A key may be present
// if its do. That is one equation for each key, and peeling solves them: find a
// cell that only one key uses, and set that key aside, with that cell as its own.
// Then other cells have only one user, and so on. At the end, take the keys back
// in reverse order, and put in each one's own cell whatever its equation needs.
//
// The invariant. No key that is taken back earlier uses a later one's own cell.
// So filling that cell spoils no equation that holds already.
//
// An example. ant has cells 0, 2, 4 and fingerprint 5; bee has 0, 2, 5 and 3:
//
//	peel       ant owns cell 4, which nobody else uses; then bee owns cell 0
//	take back  bee: cell 0 = 3;  ant: cell 4 = 5 XOR 3 = 6
//
// The rate. An absent key's cells XOR to some number that has nothing to do with
// its fingerprint, so the two are equal with chance exactly
//
//	p = 1 / 2^f
//
// Peeling gets stuck unless there are more cells than keys. With a key's cells in
// three neighbouring segments of the array, it starts at the thinly used ends and
// burns inward like a fuse, and 1.125 cells a key are enough for a large set.
type Fuse struct {
	table
	fuseShape
	gathered cells.DigestSet // until Finish
	peeled   []uint64        // the digests in their order of peeling, if there are few
	owned    []uint32        // and their own cells
	limit    uint64
}

// A fuseShape is what a saved file keeps of a fuse filter, beside its cells.
type fuseShape struct {
	Keys       uint64 `json:"keys"`
	Segment    uint64 `json:"segment"`  // its length: a power of two
	Segments   uint64 `json:"segments"` // at least 3
	Multiplier uint64 `json:"multiplier"`
}

// NewFuse makes an empty fuse filter. Its own setting is "fingerprint". Add all
// the keys, and then call Finish.
func NewFuse(spec Spec) (*Fuse, error) { return newOf[*Fuse]("fuse", spec) }

// A placing is what a loop needs of a shape, worked out beforehand.
type placing struct{ multiplier, firstCells, segment uint64 }

func (s fuseShape) placing() placing {
	return placing{s.Multiplier, (s.Segments - 2) * s.Segment, s.Segment}
}

// place gives a digest a cell in each of three neighbouring segments.
func (p placing) place(digest uint64) (first, second, third uint64) {
	h, within := digest*p.multiplier, p.segment-1
	first = hashing.Scale(h, p.firstCells)
	next := first + p.segment
	return first, next ^ h>>18&within, (next + p.segment) ^ h&within
}

func fingerprintOf(digest, most uint64) uint64 { return hashing.Scale(digest*hashing.Stride, most+1) }

// Check returns the keys that may be present: those whose cells XOR to their
// fingerprint. Before Finish, it looks among the digests that it has gathered.
func (f *Fuse) Check(keys *Batch) []int {
	digests, p, values := f.digests(keys), f.placing(), f.cells.Counters
	switch bytes := f.cells.Packed(); {
	case f.Keys == 0:
		return cells.KeepBy(keys.All(), digests, f.gathered.Has)
	case f.cells.Width() == 8: // whole bytes need no unpacking
		return cells.KeepBy(keys.All(), digests, func(digest uint64) bool {
			first, second, third := p.place(digest)
			return bytes[first]^bytes[second]^bytes[third] == byte(digest*hashing.Stride>>56)
		})
	}
	return cells.KeepBy(keys.All(), digests, func(digest uint64) bool {
		first, second, third := p.place(digest)
		return values.Get(first)^values.Get(second)^values.Get(third) == fingerprintOf(digest, values.Max())
	})
}

// Add gathers keys for Finish. It keeps only their digests, each once.
func (f *Fuse) Add(keys *Batch) (int, error) {
	const mostKeys = 3e9 // so that a cell's number fits in 32 bits
	switch {
	case f.Keys > 0:
		return 0, ErrFinished
	case f.gathered.Len() > mostKeys:
		return 0, ErrFull
	}
	if err := f.gathered.Add(f.digests(keys), f.design.N, f.limit/3); err != nil { // the rest is for Finish
		return 0, err
	}
	return keys.Len(), nil
}

// Finish builds the filter. If peeling gets stuck it places the keys anew, and
// now and then adds a segment, so it always succeeds in the end.
func (f *Fuse) Finish() error {
	const triesForEachSize, fewKeys, anotherOdd = 8, 64, 0xd1342543de82ef95
	if f.gathered.Len() == 0 {
		return nil
	}
	shape, digests := fuseShapeFor(f.gathered.Len()), f.gathered.Drain()
	order, digestAt := shape.peel(digests)
	for tries := 1; uint64(len(order)) < shape.Keys; tries++ {
		shape.Multiplier *= anotherOdd
		if tries%triesForEachSize == 0 {
			shape.Segments++
		}
		order, digestAt = shape.peel(digests)
	}
	f.reshape(shape)
	p, values := shape.placing(), f.cells.Counters
	for turn, own := range order { // reading these first lets the cache misses overlap
		digests[turn] = digestAt[own]
	}
	for turn, own := range slices.Backward(order) {
		digest := digests[turn]
		first, second, third := p.place(digest)
		values.Add(uint64(own), fingerprintOf(digest, values.Max())^values.Get(first)^values.Get(second)^values.Get(third))
	}
	if len(order) <= fewKeys {
		f.peeled, f.owned = slices.Clone(digests), order
	}
	return nil
}

// peel returns the cells that keys came to own, in order, and whose each is. A
// cell keeps a count of its users and the XOR of their digests: when the count
// is 1, that XOR is the last user's digest.
func (s fuseShape) peel(digests []uint64) (order []uint32, digestAt []uint64) {
	users, digestAt := cells.Allocate[uint16](s.length()), cells.Allocate[uint64](s.length())
	p := s.placing()
	use := func(cell, digest uint64, change uint16) {
		users[cell] += change
		digestAt[cell] ^= digest
	}
	for _, digest := range digests {
		first, second, third := p.place(digest)
		use(first, digest, 1)
		use(second, digest, 1)
		use(third, digest, 1)
	}
	const oneLess = math.MaxUint16 // adding it wraps around
	order = make([]uint32, 0, s.Keys)
	lonely := make([]uint32, s.length()+1) // a stack of the cells that have one user left
	for start := range s.length() {
		lonely[0] = uint32(start)
		for waiting := 1; waiting > 0; {
			waiting--
			own := lonely[waiting]
			if users[own] != 1 {
				continue
			}
			digest := digestAt[own]
			leave := func(cell uint64) {
				use(cell, digest, oneLess)
				lonely[waiting] = uint32(cell)
				waiting += cells.OneIf(users[cell] == 1) & cells.OneIf(cell < start) // the scan will come to the others
			}
			first, second, third := p.place(digest)
			leave(first)
			leave(second)
			leave(third)
			order, digestAt[own] = append(order, own), digest
		}
	}
	return order, digestAt
}

// fuseShapeFor follows the paper, whose constants were found by experiment. Small
// sets need more room for each key.
func fuseShapeFor(keys uint64) fuseShape {
	n := float64(max(2, keys))
	segment := uint64(1) << min(18, int(math.Log(n)/math.Log(3.33)+2.25))
	room := uint64(math.Round(n * fuseCellsPerKey(keys)))
	return fuseShape{Keys: keys, Segment: segment, Segments: max(3, (room+segment-1)/segment), Multiplier: 1}
}

func fuseCellsPerKey(keys uint64) float64 {
	return max(1.125, 0.875+0.25*math.Log(1e6)/math.Log(float64(max(2, keys))))
}

func (s fuseShape) length() uint64 { return s.Segments * s.Segment }

func (f *Fuse) reshape(shape fuseShape) {
	f.fuseShape, f.cells = shape, cells.New(shape.length(), fingerprintBits(f.design))
	f.cells.Group = shape.Segment
}

// Peeled returns when a key was peeled, from 1, and its own cell. The turn is 0
// for any other key, and for all in a filter that is large or was loaded.
func (f *Fuse) Peeled(key []byte) (turn int, own uint64) {
	at := slices.Index(f.peeled, f.digests(Keys(string(key)))[0])
	if at < 0 {
		return 0, 0
	}
	return at + 1, uint64(f.owned[at])
}

// Locate visits the three cells of each key.
func (f *Fuse) Locate(keys *Batch, visit func(key int, cells []uint64)) {
	own := make([]uint64, 3)
	for key, digest := range f.digests(keys) {
		own[0], own[1], own[2] = f.placing().place(digest)
		visit(key, own)
	}
}

// Trace follows the lookup of one key.
func (f *Fuse) Trace(key []byte) Trace {
	batch := Keys(string(key))
	digest, passes := f.digests(batch)[0], len(f.Check(batch)) == 1
	trace := Trace{Test: XorsTo, Digest: digest, Wanted: fingerprintOf(digest, f.cells.Max())}
	trace.Picks = []Pick{{"fingerprint", trace.Wanted, 0}}
	f.Locate(batch, func(_ int, own []uint64) {
		for _, cell := range own {
			probe := f.probe(Step{"segment", cell / f.Segment}, cell)
			probe.Matches = passes
			trace.Probes = append(trace.Probes, probe)
		}
	})
	return trace
}

// Predicted is the same for every fuse filter that has keys.
func (f *Fuse) Predicted() float64 { return fuseRate(f.design, History{Added: f.Keys}) }

// Estimate is exact: the filter notes how many keys it was built from.
func (f *Fuse) Estimate() Estimate { return Estimate{Keys: float64(f.Keys + f.gathered.Len())} }

// Limit makes Add fail with ErrMemory sooner than let building take more than so many bytes.
func (f *Fuse) Limit(bytes uint64) { f.limit = bytes }

func (f *Fuse) state() ([]byte, error) {
	if f.gathered.Len() > 0 {
		return nil, errors.New("a fuse filter must be finished first")
	}
	return json.Marshal(f.fuseShape)
}

func (f *Fuse) restore(state []byte, room uint64) error {
	var s fuseShape
	err := json.Unmarshal(state, &s)
	if err != nil || s.Segment == 0 || s.Segment&(s.Segment-1) != 0 || s.Segment > 1<<18 || s.Segments < 3 || s.Segments > 1<<32 ||
		cells.Bytes(s.length(), fingerprintBits(f.design)) > room {
		return errors.New("its segments are impossible")
	}
	f.reshape(s)
	return nil
}

var fuseKind = &Kind{
	Name:    "fuse",
	Near:    []string{"xor", "binaryfuse", "static"},
	Summary: "binary fuse: built from all its keys at once, and small",
	About: "A key's three cells XOR to its fingerprint. An add builds the filter from all of that command's keys, and gives it " +
		"the size that they need, so n only serves calc and sweep. A later add builds it again from its ground truth.",
	Lacking: "each cell was solved for all the keys together",
	Example: []string{"new solved fuse fingerprint=4", "add ant bee cow", "explain ant"},
	Cell:    "cell",
	Group:   "segment",
	Sizing:  []string{"n", "fpr", "bits"},
	Own:     []Setting{{Name: "fingerprint", Summary: "bits in a fingerprint", Min: 1, Max: 32, Whole: true, Decides: "fpr"}},
	Traits:  Traits{ByRate: true},
	Format:  3,
	Theory: Theory{
		Rate: fuseRate, Spread: never, Error: never, Steps: fuseSteps,
		Reads: func(*Design, History) float64 { return 3 }, FixedReads: true,
	},

	Sample: (*Fuse)(nil),
	Solve:  solveFuse,
	Bits:   func(d *Design, keys uint64) uint64 { return fuseShapeFor(keys).length() * uint64(fingerprintBits(d)) },
	Build: func(d *Design) Filter {
		f := &Fuse{table: table{design: d}, limit: maxBytes}
		f.reshape(fuseShapeFor(0))
		return f
	},
}

func fingerprintBits(d *Design) int { return int(d.Own["fingerprint"]) }

func fuseRate(d *Design, h History) float64 {
	return math.Ldexp(float64(min(1, h.Added)), -fingerprintBits(d))
}

func solveFuse(d *Design) error {
	d.N = cmp.Or(d.N, DefaultN)
	d.M = fuseShapeFor(d.N).length()
	affordable, bits := math.Floor(d.Bits*float64(d.N)/float64(d.M)), d.Own["fingerprint"]
	if bits == 0 && d.Bits != 0 {
		bits = min(32, max(1, affordable))
	} else if bits == 0 {
		d.FPR = cmp.Or(d.FPR, DefaultFPR)
		bits = min(32, math.Ceil(-math.Log2(d.FPR)))
	}
	d.Spec = d.With("fingerprint", bits)
	switch {
	case d.Bits != 0 && bits > affordable:
		return fmt.Errorf("%.0f-bit fingerprints take %.3g bits a key for n=%d, which is more than bits=%s",
			bits, bits*float64(d.M)/float64(d.N), d.N, FormatNumber(d.Bits))
	case d.FPR != 0 && lower(d.FPR, d.RateAt(d.N)):
		return fmt.Errorf("%.0f-bit fingerprints reach fpr=%.3g, not %s; a classic filter goes lower",
			bits, d.RateAt(d.N), FormatNumber(d.FPR))
	}
	return nil
}

func fuseSteps(w *Working) {
	w.showAssumed("n", "fpr")
	shape := fuseShapeFor(w.N)
	w.Let("keys", float64(max(2, w.N)))
	w.ShowWhole("The cells in a segment, by the paper's rule", "segment = 2^min(18, floor(ln(keys) / ln(3.33) + 2.25))", shape.Segment)
	w.Show("The cells for each key, which are more in a small set", "room = max(1.125, 0.875 + 0.25 * ln(1e+06) / ln(keys))",
		fuseCellsPerKey(w.N))
	w.ShowWhole("The segments that give so many, and at least 3", "segments", shape.Segments)
	w.ShowWhole("The cells", "m = segments * segment", w.M)
	fingerprint := "fingerprint"
	switch {
	case w.Given.Own["fingerprint"] != 0:
	case w.Bits != 0:
		fingerprint = "fingerprint = min(32, floor(bits * n / m))"
	default:
		fingerprint = "fingerprint = ceil(-log2(fpr))"
	}
	w.ShowWhole("The bits in a fingerprint, and in a cell", fingerprint, uint64(fingerprintBits(w.Design)))
	w.ShowRate("The rate: an absent key's cells XOR to its fingerprint by chance", "exact = 1 / 2^fingerprint", w.RateAt(w.N))
	w.ShowMemory("m * fingerprint")
}
