package shell

// Abridge puts one line in place of the last two of the history. It is for use
// within AsOneStep, where both changed the workspace and the line does the same.
func (s *Session) Abridge(line string) {
	s.history = append(s.history[:len(s.history)-2], pastLine{text: line})
	s.stepLines--
}
