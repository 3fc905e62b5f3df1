package shell

// Illustration is the picture of the last result, which comes after the text of them all.
func (s Several) Illustration() Drawing {
	if last, ok := s.results[len(s.results)-1].(Illustrated); ok {
		return last.Illustration()
	}
	return nil
}
