package plots

// A Density shows a filter too large to draw cell by cell.
type Density struct {
	Title, Footer string
	Strips        []Strip
}

// A Strip is one array of a large filter.
type Strip struct {
	Label  string
	Shares []float64 // the share in use of each equal stretch of the array
	Cells  uint64
	Marks  []uint64 // the cells of the key asked about
}
