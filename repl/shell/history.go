package shell

import (
	"errors"
	"strings"

	"bloomlab/repl/syntax"
)

// A pastLine is a command that was run, or a comment.
type pastLine struct {
	text      string
	narration bool // a script's own comment, or the blank line after a comment
}

// History lists the lines that would replay the sitting, with the comments
// that were typed. With narration, it has those of scripts too.
func (s *Session) History(narration bool) []string {
	lines := []string{}
	for _, line := range s.history {
		if narration || !line.narration {
			lines = append(lines, line.text)
		}
	}
	return lines
}

// rememberComment takes a line that has no command.
func (s *Session) rememberComment(line string) {
	if checkLine(line) != nil || line == "" && len(s.history) == 0 {
		return
	}
	if line == "" {
		if _, endsParagraph := syntax.Comment(s.history[len(s.history)-1].text); !endsParagraph {
			return
		}
	}
	s.history = append(s.history, pastLine{line, line == "" || s.place.Script != ""})
}

// remember keeps the result for assert, and the line for history.
func (s *Session) remember(c *Call, line string, o *outcome, changedFilters bool) {
	if !c.KeepsLast {
		s.last = o
	}
	line = strings.TrimSpace(line)
	switch {
	case c.Unrecorded:
		return
	case o.err == nil || o.expected:
	case !changedFilters:
		return
	case errors.Is(o.err, ErrInterrupted):
		line = "# interrupted part of the way: " + line
	default: // a replay needs what it did before it failed
		line = "! " + strings.TrimLeft(line, "! ")
	}
	s.history = append(s.history, pastLine{text: line})
}

// Abridge puts one line in place of the last two of the history. It is for use
// within AsOneStep, where both changed the workspace and the line does the same.
func (s *Session) Abridge(line string) {
	s.history = append(s.history[:len(s.history)-2], pastLine{text: line})
	s.stepLines--
}
