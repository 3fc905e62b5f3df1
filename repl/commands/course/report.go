package course

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"bloomlab/engine"
	"bloomlab/experiments"
	"bloomlab/repl/options"
	"bloomlab/repl/seal"
	"bloomlab/repl/shell"
	"bloomlab/repl/syntax"
	"bloomlab/repl/view"
)

var Report = &shell.Command{
	Name: "report", Near: []string{"handout", "html", "publish"},
	Summary: "write a script or this sitting, with its output, as one page",
	About: "OUT.html is one file with the narration, commands, output and pictures; OUT.md has its pictures beside it. " +
		"SCRIPT is a file or a lesson's name; without one, this sitting's commands are run again. " +
		"They run apart from your filters, and write no files of their own.",
	Examples: []string{"report basics.html basics", "report handout.html basics --blank student=Ada"},
	Args:     []shell.Arg{{Name: "OUT", Choices: shell.PathChoices}, {Name: "SCRIPT", Optional: true, Choices: scriptChoices}},
	Settings: func() []shell.Option { return []shell.Option{studentOption} },
	Flags: []shell.Option{
		{Name: "blank", Summary: "make a handout: from the first ask on, no output, pictures, asserts or chosen settings"},
		shell.ForceFlag,
	},
	KeepsLast: true, Unrecorded: true,
	Run: runReport,
}

// A document is a report, before it is set as HTML or Markdown.
type document struct {
	Title, Student string
	Seed           uint64
	Sections       []section
	AnswerSheet    string // for a handout: the lines to fill in

	theme view.Theme // of the output in it
}

// A section has just one of these.
type section struct {
	Narration string // as Markdown
	Question  string
	Answer    string
	Screen    string // commands and their output, with the terminal's colour codes
	Picture   *picture
}

// A picture is a PNG file.
type picture struct {
	Name    string
	content []byte
}

const maxReportBytes = 64 << 20

func runReport(c *shell.Call) (shell.Result, error) {
	out := c.Arg(0)
	write, known := map[string]func(*shell.Call, string, *document) ([]string, error){
		"html": writeHTML, "htm": writeHTML, "md": writeMarkdown,
	}[options.Extension(out)]
	if !known {
		return nil, shell.Try(fmt.Errorf("the report's name comes first, and ends in .html or .md; %s does not", out),
			"report out.html "+string(c.Args[0]))
	}
	if c.IsRehearsal() { // the script that is being reported ends by asking for a report
		return nil, nil
	}
	if err := c.CheckWritable(out, seal.Markup.Intact); err != nil {
		return nil, err
	}
	run := c.Rehearse(c.Filters.Free(), true)
	defer run.End()
	s, err := scriptOrSitting(c, run)
	if err != nil {
		return nil, err
	}
	if c.Has("blank") && len(s.questions) == 0 {
		return nil, shell.Try(errors.New("there is no ask line, so a handout would hide nothing"), "help ask")
	}
	w := &writer{Call: c, run: run, document: document{Student: view.Safe(c.Setting("student").Text()),
		Seed: run.Seed, theme: run.Out.Theme}}
	personalise(run.Session, c.Setting("student").Text())
	if err := w.follow(s); err != nil {
		return nil, err
	}
	files, err := write(c, out, &w.document)
	return options.Written{Files: files}, err
}

func scriptOrSitting(c *shell.Call, run *shell.Rehearsal) (*script, error) {
	if len(c.Args) > 1 {
		return loadScript(c, c.Arg(1))
	}
	if len(c.History(false)) == 0 {
		return nil, shell.Try(errors.New("this sitting has no commands yet: name a script"), "report "+string(c.Args[0])+" basics")
	}
	run.Seed = c.Options.Seed
	return readScript(c, "this sitting", strings.Join(c.History(true), "\n"))
}

// A writer runs a script, and makes a document of what happens.
type writer struct {
	*shell.Call
	document
	run    *shell.Rehearsal
	hiding bool
	size   int
}

func (w *writer) follow(s *script) error {
	for i, p := range s.parts {
		if p.narration != nil {
			w.narrate(p.narration)
			continue
		}
		if q := p.question; q != nil {
			w.hiding = w.Has("blank")
			// Its name goes above the paragraph that puts it.
			at := len(w.Sections)
			if i > 0 && s.parts[i-1].narration != nil && !strings.HasPrefix(w.Sections[at-1].Narration, "#") {
				at--
			}
			w.Sections = slices.Insert(w.Sections, at, section{Question: q.Name + " (" + q.worth() + ")"})
		}
		if err := w.command(p); errors.Is(err, shell.ErrQuit) {
			break
		} else if err != nil {
			return err
		}
	}
	if w.hiding {
		w.AnswerSheet = view.When(w.Student != "", "student = "+w.Student+"\n")
		for _, q := range s.questions {
			w.AnswerSheet += q.Name + " = " + q.blankAnswer() + "\n"
		}
	}
	return nil
}

// narrate gives each heading a section of its own.
func (w *writer) narrate(p paragraph) {
	for len(p) > 0 {
		if p[0].form == title {
			w.Title = p[0].text
		}
		end := slices.IndexFunc(p, func(b block) bool { return b.form == title || b.form == heading })
		if end < 0 {
			end = len(p)
		}
		end = max(1, end)
		w.Sections, p = append(w.Sections, section{Narration: p[:end].markdown()}), p[end:]
	}
}

// command runs one, and writes down what may be shown of it.
func (w *writer) command(p part) error {
	run, line := w.run, p.line
	if w.hiding {
		line = p.shownLine(w.Call)
	}
	run.Screen.Reset()
	run.Pictures, run.LastPicture = nil, ""
	if p.isClaim {
		run.Out.Show(func(page *view.Page) { page.Hanging("", page.Paint(view.Faint, view.Safe(line))) })
	} else {
		run.Out.Echo(run.Prompt(), line)
	}
	if w.hiding {
		w.spellOutSources(p.line)
	}
	echoed := run.Screen.String()
	if err := run.Exec(w.Ctx, p.line); err != nil {
		return failure(p.at, err)
	}
	w.size += run.Screen.Len()
	if w.size > maxReportBytes {
		return failure(p.at, errors.New("the report would pass the limit of 64 MiB"))
	}
	answer, err := w.answerTo(p.question)
	switch {
	case err != nil || w.hiding && p.isClaim:
		return err
	case w.hiding:
		w.print(echoed)
		return nil
	}
	w.print(run.Screen.String())
	// A picture is named after its file, if it has one, and otherwise after its command.
	_, command, _ := syntax.Command(p.line)
	name := cmp.Or(strings.TrimSuffix(run.LastPicture, filepath.Ext(run.LastPicture)), command) + ".png"
	for _, png := range run.Pictures {
		w.Sections = append(w.Sections, section{Picture: &picture{name, seal.PNG.Seal(png)}})
		w.size += len(png)
	}
	if answer != "" {
		w.Sections = append(w.Sections, section{Answer: answer})
	}
	return nil
}

func (w *writer) answerTo(q *question) (string, error) {
	switch {
	case q == nil:
		return "", nil
	case q.Choose != nil:
		own := q.ownChoice(w.Call)
		return view.When(own != "", q.Name+": for example, "+view.Safe(own)), nil
	}
	right, err := q.solve(w.run.Session)
	if err != nil {
		return "", err
	}
	return q.Name + ": " + right.String() + view.When(q.within > 0, " (within "+view.Target(q.within)+")"), nil
}

// print adds to the last screen, or starts one.
func (w *writer) print(text string) {
	const longest = 1 << 14 // joining without end would take quadratic time
	if last := len(w.Sections) - 1; last >= 0 && w.Sections[last].Screen != "" && len(w.Sections[last].Screen) < longest {
		w.Sections[last].Screen += text
	} else {
		w.Sections = append(w.Sections, section{Screen: text})
	}
}

// spellOutSources prints the keys of a command's short sources: somebody who
// works on paper cannot know what @english:3 is.
func (w *writer) spellOutSources(line string) {
	const short = 20
	call, err := w.run.Parse(w.Ctx, line)
	if err != nil {
		return // running it will say why
	}
	for _, word := range call.Args {
		if !word.IsSource() {
			continue
		}
		source, reading, err := options.Source(call, word)
		if err != nil || source.Last-source.First >= short {
			continue
		}
		var keys []string
		err = experiments.Pump{Serial: true}.Stream(w.Ctx, source, reading, func(batch *engine.Batch) error {
			for _, key := range batch.Keys() {
				keys = append(keys, view.Safe(syntax.Quote(string(key))))
			}
			if len(keys) > short {
				return errors.New("too long to list")
			}
			return nil
		})
		if err == nil {
			w.run.Out.Show(func(p *view.Page) { p.Hanging("  "+view.Safe(string(word))+" is ", strings.Join(keys, " ")) })
		}
	}
}
