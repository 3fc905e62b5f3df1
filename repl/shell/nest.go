package shell

import (
	"cmp"

	"bloomlab/repl/workspace"
)

// Nest starts a session within this one, with filters and results of its own.
// It takes the place of any earlier one, and gets the Tab key until Unnest.
func (s *Session) Nest() *Session {
	s.Unnest()
	s.inner = &Session{
		Options: s.Options, Table: s.Table, encoding: s.encoding, Out: s.Out, Filters: workspace.New(s.Filters.Free()),
		Seed: s.Seed, Redraw: true, nested: true, depth: s.depth,
	}
	return s.inner
}

// Unnest ends the session that Nest started.
func (s *Session) Unnest() {
	if s.inner != nil {
		s.Options.Keys = s.inner.Options.Keys // it may have been read
		s.LastPicture, s.inner = cmp.Or(s.inner.LastPicture, s.LastPicture), nil
	}
}

// IsNested reports whether Nest made this session.
func (s *Session) IsNested() bool { return s.nested }
