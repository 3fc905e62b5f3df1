package repl

import (
	"cmp"

	"bloomlab/repl/workspace"
)

// Nest starts a session within this one, with filters and results of its own.
// It takes the place of any earlier one, and gets the Tab key until Unnest.
func (s *Session) Nest() *Session {
	s.Unnest()
	s.inner = &Session{
		options: s.options, table: s.table, encoding: s.encoding, out: s.out, filters: workspace.New(s.filters.Free()),
		seed: s.seed, redraw: true, nested: true, depth: s.depth,
	}
	return s.inner
}

// Unnest ends the session that Nest started.
func (s *Session) Unnest() {
	if s.inner != nil {
		s.options.Keys = s.inner.options.Keys // it may have been read
		s.lastPicture, s.inner = cmp.Or(s.inner.lastPicture, s.lastPicture), nil
	}
}

// IsNested reports whether Nest made this session.
func (s *Session) IsNested() bool { return s.nested }
