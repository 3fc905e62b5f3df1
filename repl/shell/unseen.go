package shell

import "io"

// Unseen reports whether the line is being run out of sight, as by ExecUnseen.
func (s *Session) Unseen() bool { return s.Out.options.Stdout == io.Discard }
