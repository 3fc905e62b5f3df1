package terminal

// Height returns the number of rows of standard output's terminal, or 24 if unknown.
func Height() int {
	_, height := size()
	return height
}
