package repl

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"bloomlab/experiments"
	"bloomlab/repl/terminal"
	"bloomlab/repl/view"
)

// A Result is what a command found: a struct with JSON tags that can also
// write itself for people.
type Result interface {
	Text(*view.Page)
}

// An outcome is everything that came of one command.
type outcome struct {
	command  string
	result   Result // may stand beside an error: what did get done
	err      error
	expected bool // "!" asked for the error
	warnings []string
	loud     bool // even --quiet prints it

	encoded []byte
	decoded any
}

// JSON is the outcome as one object.
func (o *outcome) JSON() ([]byte, error) {
	if o.encoded != nil {
		return o.encoded, nil
	}
	var trouble struct {
		Error    string   `json:"error,omitempty"`
		Try      []string `json:"try,omitempty"`
		Expected bool     `json:"expected,omitempty"`
		Warnings []string `json:"warnings,omitempty"`
	}
	trouble.Expected, trouble.Warnings = o.expected, o.warnings
	if o.err != nil {
		trouble.Error, trouble.Try = o.err.Error(), suggestions(o.err)
	}
	encoded, err := joinJSON(map[string]string{"command": o.command}, o.result, trouble)
	o.encoded = encoded
	return encoded, err
}

// Last returns the last result, and its fields as its JSON has them. They are
// nil if there has been no command yet.
func (s *Session) Last() (result Result, fields any, err error) {
	if s.last == nil {
		return nil, nil, nil
	}
	encoded, err := s.last.JSON()
	if err == nil && s.last.decoded == nil {
		err = json.Unmarshal(encoded, &s.last.decoded)
	}
	return s.last.result, s.last.decoded, err
}

// joinJSON makes one object of the fields of several values.
func joinJSON(values ...any) ([]byte, error) {
	objects := make([][]byte, len(values))
	for i, value := range values {
		var text bytes.Buffer
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(value); err != nil {
			return nil, err
		}
		objects[i] = text.Bytes()
	}
	return experiments.JoinObjects(objects...), nil
}

// An output is the only thing that prints. Results go to standard output;
// errors, warnings and progress go to standard error.
type output struct {
	options         Options
	stdout          *bufio.Writer
	theme, errTheme view.Theme
	page            view.Page
	closed          bool // the reader of standard output has gone
}

func newOutput(o Options) *output {
	const bufferBytes = 64 << 10
	return &output{
		options: o, stdout: bufio.NewWriterSize(o.Stdout, bufferBytes),
		theme: view.NewTheme(o.Stdout, o.ASCII), errTheme: view.NewTheme(o.Stderr, o.ASCII),
	}
}

func (out *output) write(w io.Writer, theme view.Theme, fill func(*view.Page)) {
	if out.options.Terminal {
		const narrowest, widest = 30, 100
		theme.Columns = out.options.Width()
		theme.Width = min(widest, max(narrowest, theme.Columns))
	}
	out.page.Reset()
	out.page.Theme = theme
	fill(&out.page)
	_, _ = w.Write(out.page.Bytes()) // flush reports a failure of standard output
}

// show prints text that is no command's result. JSON has no place for it.
func (out *output) show(fill func(*view.Page)) {
	if !out.options.JSON {
		out.write(out.stdout, out.theme, fill)
		_ = out.stdout.Flush()
	}
}

func (out *output) complain(fill func(*view.Page)) {
	out.write(out.options.Stderr, out.errTheme, fill)
}

func (out *output) echo(prompt, line string) {
	fill := func(p *view.Page) { p.Hanging(prompt, p.Paint(view.Strong, view.Safe(strings.TrimSpace(line)))) }
	out.show(fill)
	if out.options.JSON {
		out.complain(fill)
	}
}

func (out *output) print(o *outcome, where Place) error {
	var err error
	if out.options.JSON {
		var encoded []byte
		encoded, err = o.JSON()
		_, _ = out.stdout.Write(append(encoded, '\n'))
	} else if o.result != nil && (!out.options.Quiet || o.loud) {
		out.write(out.stdout, out.theme, o.result.Text)
	}
	if err == nil {
		err = out.flush()
	}
	for _, warning := range o.warnings {
		out.warn(warning, where)
	}
	for _, problem := range []error{o.err, err} {
		out.fail(problem, where)
	}
	return err
}

func (out *output) warn(warning string, where Place) {
	out.complain(func(p *view.Page) {
		p.Indented(where.lead()+p.Paint(view.Notable, "warning:")+" ", 2, view.Safe(warning))
	})
}

func (out *output) fail(err error, where Place) {
	if _, told := errors.AsType[reported](err); err == nil || told {
		return
	}
	out.complain(func(p *view.Page) {
		p.Indented(where.lead()+p.Paint(view.Bad, "error:")+" ", 2, view.Safe(err.Error()))
		for i, suggestion := range suggestions(err) {
			lead := "  try: "
			if i > 0 {
				lead = "   or: "
			}
			p.Hanging(lead, p.Paint(view.Accent, view.Safe(suggestion)))
		}
	})
}

// flush lets a script run on in silence when its reader has gone, as after
// "| head", so that the files it is to write still get written.
func (out *output) flush() error {
	err := out.stdout.Flush()
	if err == nil {
		return nil
	}
	if terminal.ClosedPipe(err) {
		out.closed = true
		out.stdout.Reset(io.Discard)
		return nil
	}
	out.stdout.Reset(out.options.Stdout)
	return fmt.Errorf("cannot write the output: %w", err)
}

// reported wraps an error that has been printed already, where it arose.
type reported struct{ error }

func (r reported) Unwrap() error { return r.error }

// A message is a result that is one sentence.
type message struct {
	Message string `json:"message"`
}

func (m message) Text(p *view.Page) { p.Prose(view.Safe(m.Message)) }

// printKey writes a key for a pipe as it is, and for a terminal made safe.
func (out *output) printKey(key []byte) {
	if out.options.Terminal {
		key = []byte(view.Safe(string(key)))
	}
	// flush reports a failure
	_, _ = out.stdout.Write(key)
	_ = out.stdout.WriteByte('\n')
}
