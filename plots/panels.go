package plots

// Panels are two-dimensional histograms on one colour scale.
type Panels struct {
	Title, Footer  string
	XLabel, YLabel string
	Panels         []Panel
}

// A Panel is one histogram. Counts[x][y] is the observed count over the
// expected one, so that 1 is even; x runs to the right and y upwards.
type Panel struct {
	Title, Caption string
	Counts         [][]float64
}
