package course

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bloomlab/repl/shell"
	"bloomlab/repl/syntax"
	"bloomlab/repl/view"
)

// A player goes through a lesson, in a session of its own.
type player struct {
	*shell.Session
	outer *shell.Call
	live  bool // somebody is there to press Enter

	played   []string // the lesson's own commands so far
	detoured bool     // the reader has run others, so its claims may fail
}

func play(c *shell.Call, lesson *Lesson) error {
	if c.IsNested() {
		return errors.New("a lesson is playing already; quit leaves it")
	}
	p := &player{Session: c.Nest(), outer: c, live: c.Attended()}
	defer c.Unnest()
	if err := p.run(lesson); !errors.Is(err, shell.ErrQuit) {
		return err
	}
	return nil
}

func (p *player) run(lesson *Lesson) error {
	story, number := narrator{out: p.Out, live: p.live}, 0
	for line := range strings.Lines(string(lesson.Text)) {
		number++
		line = strings.TrimSpace(line)
		if text, isComment := syntax.Comment(line); isComment && strings.TrimSpace(text) != "" {
			story.add(text)
			continue
		}
		story.endParagraph()
		if _, name, _ := syntax.Command(line); name != "" {
			command := p.Table.Find(name)
			if err := p.step(line, command != nil && command.Claim, shell.Place{Script: lesson.Name, Line: number}); err != nil {
				return err
			}
		}
	}
	story.endParagraph()
	if !p.live {
		return nil
	}
	// The lesson's filters are still there for whatever it suggested.
	p.aside("\nThat is the end. Try things here; Enter or quit leaves the lesson.")
	_, err := p.await("")
	return err
}

func (p *player) aside(text string) {
	p.Out.Show(func(page *view.Page) {
		for line := range strings.SplitSeq(text, "\n") {
			page.Prose(page.Paint(view.Faint, view.Safe(line)))
		}
	})
}

// step runs one of the lesson's commands. At a terminal it waits for the
// reader first, and the class goes on whatever happens.
func (p *player) step(line string, isClaim bool, at shell.Place) error {
	switch {
	case !p.live:
		if !isClaim {
			p.Out.Echo(p.Prompt(), line)
		}
		return p.ExecAt(p.outer.Ctx, line, at)
	case isClaim:
		p.checkClaim(line, at)
		return nil
	}
	for {
		if skip, err := p.await(line); skip || err != nil {
			return err
		}
		err := p.ExecTyped(line)
		if !errors.Is(err, shell.ErrInterrupted) {
			p.played = append(p.played, line)
			return onlyQuit(err)
		}
		p.detoured = true
		p.aside("(Enter runs it again; skip goes on without it.)")
	}
}

func onlyQuit(err error) error {
	if errors.Is(err, shell.ErrQuit) {
		return err
	}
	return nil
}

func (p *player) checkClaim(line string, at shell.Place) {
	switch err := p.ExecUnseen(line); {
	case err == nil:
	case p.detoured:
		p.aside(fmt.Sprintf("(After your changes, %v. Type undo to take them back.)", err))
	default:
		p.Out.Fail(err, at)
		p.DropPaste()
	}
}

// await shows the next command, and runs the reader's own until they are ready.
func (p *player) await(next string) (skip bool, err error) {
	selected := ""
	if f := p.Filters.Selected(); f != nil {
		selected = f.Name
	}
	for {
		if next != "" {
			p.Out.Show(func(page *view.Page) {
				page.Hanging(page.Paint(view.Faint, "next: "), page.Paint(view.Strong, view.Safe(next)))
			})
		}
		typed, err := p.Options.ReadLine(p.Out.Theme.Paint(view.Faint, "[lesson] ") + p.Prompt())
		typed = strings.TrimSpace(typed)
		switch {
		case errors.Is(err, context.Canceled):
			p.aside("(quit or Ctrl-D leaves the lesson.)")
		case err != nil:
			return false, shell.ErrQuit
		case typed == "undo":
			p.undo()
		case typed == "" || typed == next || typed == "next" || typed == "skip":
			if f := p.Filters.Find(selected); f != nil {
				p.Filters.Select(f) // a detour may have selected another
			}
			p.detoured = p.detoured || typed == "skip"
			return typed == "skip", nil
		default:
			p.detoured = true
			if err := onlyQuit(p.ExecTyped(typed)); err != nil {
				return false, err
			}
		}
	}
}

// undo takes back every detour, by playing the lesson so far again in silence.
func (p *player) undo() {
	p.Session = p.outer.Nest()
	p.detoured = slices.ContainsFunc(p.played, func(line string) bool { return errors.Is(p.ExecUnseen(line), shell.ErrInterrupted) })
	if !p.detoured {
		p.aside("(The filters are as the lesson left them.)")
	}
}
