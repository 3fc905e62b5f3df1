package shell

import "bloomlab/repl/syntax"

// KeysAsWritten says whether the call's keys are to be taken exactly as they
// were written. Otherwise a line is normalised, so that é is one key however it
// was typed, and the keys of a file are trimmed too. It reports whether that changed an argument.
func (c *Call) KeysAsWritten(exactly bool) (changed bool) {
	c.AsWritten = exactly
	if c.written == c.normalised {
		return false
	}
	line := c.normalised
	if exactly {
		line, c.RecordAs = c.written, c.written
	}
	again := Call{Session: c.Session, Command: c.Command, Name: c.Name}
	_, _, rest := syntax.Command(line)
	if again.unpack(rest) != nil || len(again.Args) != len(c.Args) {
		return false // normalising makes no space or quote, so this is only a guard
	}
	for i, word := range again.Args {
		if !word.IsSource() && word != c.Args[i] {
			c.Args[i], changed = word, true
		}
	}
	return changed
}
