package plots

// A Diagram shows a small filter cell by cell, with arrows from keys to the
// cells that they touch.
type Diagram struct {
	Title, Footer string
	Rows          []Row // usually one; a scalable filter has one for each stage
	Keys          []Key // members, drawn above the cells
	Query         *Key  // drawn below the cells
	Verdict       string
}

// A Row is an array of bits, counters or fingerprints.
type Row struct {
	Label  string
	Values []uint64
	Group  int // cells in a slice, block or bucket; 0 if there are none
}

// A Key is some text and the cells that it touches.
type Key struct {
	Text  string
	Cells []Cell
}

// A Cell is a place in a Diagram's Rows.
type Cell struct{ Row, Index int }
