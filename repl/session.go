// Package repl is the workbench's language: the commands with their results,
// scripts and lessons. Every line, wherever it comes from, goes through
// Session.Exec.
package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"bloomlab/repl/report"
	"bloomlab/repl/syntax"
	"bloomlab/repl/view"
	"bloomlab/repl/workspace"
	"bloomlab/wordlists"
)

// Options are a session's flags and surroundings.
type Options struct {
	Stdout, Stderr io.Writer
	Keys           io.Reader // what @- reads; nil if the commands come from there
	Terminal       bool      // Stdout is a terminal
	Progress       bool      // Stderr is one that can redraw a line
	Width          func() int

	// ReadLine asks the person at the terminal, and is nil if there is none.
	// It returns io.EOF for Ctrl-D and context.Canceled for Ctrl-C.
	ReadLine func(prompt string) (string, error)
	// DropWaiting discards the lines that ReadLine has yet to return, and counts them.
	DropWaiting func() int
	// Interruptible returns a context that the next Ctrl-C ends.
	Interruptible func() (context.Context, context.CancelFunc)

	JSON, Echo, Quiet, ASCII bool
	Seed                     uint64
	Threads                  int
	MaxMemory                string
	Encoding                 string
}

// A Session is one sitting: its filters, its history and its last result.
type Session struct {
	options  Options
	encoding wordlists.Encoding
	out      *output
	filters  *workspace.Workspace
	seed     uint64
	redraw   bool // small filters are drawn after each change

	last        *outcome
	history     []string
	lastSweep   *report.Report
	lastPicture string

	warnedOfSlip bool

	script   string // the file being run, if any
	line     int
	depth    int
	inLesson bool
	playing  *Session // that of the lesson being played, if any
}

// The errors that end more than one command.
var (
	ErrQuit        = errors.New("quit")
	ErrInterrupted = errors.New("interrupted")
)

// New starts a session. It fails only for a bad option.
func New(o Options) (*Session, error) {
	memory, err := syntax.Size(o.MaxMemory)
	if err != nil {
		return nil, fmt.Errorf("--max-memory: %w", err)
	}
	encoding, err := wordlists.FindEncoding(o.Encoding)
	if err != nil {
		return nil, fmt.Errorf("--encoding: %w", err)
	}
	if o.Threads < 1 || o.Threads > maxThreads {
		return nil, fmt.Errorf("--threads must be from 1 to %d, not %d", maxThreads, o.Threads)
	}
	if err := seedSetting.Check(float64(o.Seed)); err != nil {
		return nil, fmt.Errorf("--%w", err)
	}
	return &Session{
		options: o, encoding: encoding, out: newOutput(o), filters: workspace.New(memory),
		seed: o.Seed, redraw: o.Terminal,
	}, nil
}

const maxThreads = 1024

// Exec runs one line, and prints its result or its error. The error that it
// returns is only for deciding whether to go on.
func (s *Session) Exec(ctx context.Context, line string) error {
	line = norm.NFC.String(line)
	mustFail, name, rest := syntax.Command(line)
	if name == "" && !mustFail {
		if _, isComment := syntax.Comment(line); isComment && s.script == "" && checkLine(line) == nil {
			s.history = append(s.history, strings.TrimSpace(line)) // narration, if it becomes a lesson
		}
		return nil
	}
	if s.options.Echo && !s.inLesson {
		s.out.echo(s.Prompt(), line)
	}

	c := &call{Session: s, ctx: ctx, name: name}
	var result Result
	err := checkLine(line)
	if err == nil {
		result, err = c.run(rest)
	}
	if errors.Is(err, context.Canceled) {
		err = ErrInterrupted
	}
	o := &outcome{command: c.name, result: result, err: err, warnings: c.warnings}
	switch {
	case errors.Is(err, ErrQuit):
		o.err = nil
	case mustFail && err == nil:
		o.err = fmt.Errorf("%s should have failed, since ! stands before it, but it succeeded", c.name)
		err = o.err
	case mustFail && !errors.Is(err, ErrInterrupted):
		o.expected, err = true, nil
	}
	s.remember(c, line, o)
	if printErr := s.out.print(o, s.where()); err == nil {
		err = printErr
	}
	return err
}

func checkLine(line string) error {
	switch {
	case len(line) > wordlists.MaxLine:
		return errors.New("this line is longer than the limit of 1 MiB: put the keys in a file, and write @FILE")
	case !utf8.ValidString(line) || strings.ContainsAny(line, "\x00\n\r\u0085\u2028\u2029"):
		return errors.New("this line is not one line of UTF-8 text")
	}
	return nil
}

// remember keeps the result for assert, and the line for history.
func (s *Session) remember(c *call, line string, o *outcome) {
	if c.command == nil || !c.command.KeepsLast {
		s.last = o
	}
	if c.command != nil && c.command.Unrecorded {
		return
	}
	switch line = strings.TrimSpace(line); {
	case o.err == nil || o.expected:
		s.history = append(s.history, line)
	case c.changed && errors.Is(o.err, ErrInterrupted):
		s.history = append(s.history, "# interrupted part of the way: "+line)
	case c.changed: // a replay needs what it did before it failed
		s.history = append(s.history, "! "+strings.TrimLeft(line, "! "))
	}
}

func (s *Session) where() string {
	if s.script == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", s.script, s.line)
}

// Prompt names the selected filter.
func (s *Session) Prompt() string {
	name := "bloomlab"
	if f := s.filters.Selected(); f != nil {
		name = s.out.theme.Key(f.Name)
	}
	return s.out.theme.Paint(view.Accent, name+">") + " "
}

// Interact greets the person at the terminal, and runs what they type until
// they leave.
func (s *Session) Interact(greet bool) {
	if greet {
		s.out.show(s.banner)
	}
	for {
		line, err := s.options.ReadLine(s.Prompt())
		if errors.Is(err, context.Canceled) {
			continue
		}
		if err != nil || errors.Is(s.execTyped(line), ErrQuit) {
			return
		}
	}
}

// execTyped runs a line for the person at the terminal.
func (s *Session) execTyped(line string) error {
	err := s.execInterruptible(line)
	if err != nil && !errors.Is(err, ErrQuit) {
		s.dropPaste()
	}
	return err
}

// dropPaste follows an error: later lines counted on the command that failed.
func (s *Session) dropPaste() {
	if s.options.DropWaiting == nil {
		return
	}
	if lines := s.options.DropWaiting(); lines > 0 {
		s.out.warn("dropped "+view.Plural(uint64(lines), "line")+" pasted or typed after the command that failed", "")
	}
}

// execInterruptible runs a line so that Ctrl-C ends only that.
func (s *Session) execInterruptible(line string) error {
	ctx, stop := s.options.Interruptible()
	defer stop()
	return s.Exec(ctx, line)
}

// FirstSteps is what the banner suggests. It ends in a false positive.
var FirstSteps = []string{"new demo m=32 k=3", "add ant bee cow", "check ant owl panda"}

func (s *Session) banner(p *view.Page) {
	var steps []string
	for _, step := range FirstSteps {
		steps = append(steps, p.Paint(view.Accent, step))
	}
	p.Prose(p.Paint(view.Strong, "bloomlab") + ": a workbench for Bloom filters. To fool one, type these in turn:")
	p.Hanging("  ", strings.Join(steps, "     "))
	p.Prose(p.Paint(view.Accent, "lesson basics") + " teaches, " + p.Paint(view.Accent, "help") +
		" lists the commands, Tab completes, Ctrl-D leaves.")
}
