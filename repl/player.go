package repl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"bloomlab/repl/syntax"
	"bloomlab/repl/view"
	"bloomlab/repl/workspace"
)

// A player goes through a lesson, in a session of its own.
type player struct {
	*Session
	outer *call
	live  bool // somebody is there to press Enter

	played   []string // the lesson's own commands so far
	detoured bool     // the reader has run others, so its claims may fail
}

func (c *call) play(lesson *Lesson) error {
	if c.inLesson {
		return errors.New("a lesson is playing already; quit leaves it")
	}
	p := &player{outer: c, live: c.options.ReadLine != nil && c.options.Terminal && !c.options.JSON}
	p.startOver(c.out)
	err := p.run(lesson)
	c.options.Keys = p.options.Keys // the lesson may have read it
	c.playing, c.lastPicture = nil, cmp.Or(p.lastPicture, c.lastPicture)
	if errors.Is(err, ErrQuit) {
		return nil
	}
	return err
}

func (p *player) startOver(out *output) {
	c := p.outer
	p.Session = &Session{
		options: c.options, encoding: c.encoding, out: out, filters: workspace.New(c.filters.Free()),
		seed: c.seed, redraw: true, inLesson: true, depth: c.depth,
	}
	c.playing, p.detoured = p.Session, false
}

func (p *player) run(lesson *Lesson) error {
	story, number := narrator{out: p.out, live: p.live}, 0
	for line := range strings.Lines(string(lesson.text)) {
		number++
		line = strings.TrimSpace(line)
		if text, isComment := syntax.Comment(line); isComment && strings.TrimSpace(text) != "" {
			story.add(text)
			continue
		}
		story.endParagraph()
		if _, name, _ := syntax.Command(line); name != "" {
			if err := p.step(line, name == assertCommand.Name, lesson.Name, number); err != nil {
				return err
			}
		}
	}
	if story.endParagraph(); !p.live {
		return nil
	}
	// The lesson's filters are still there for whatever it suggested.
	p.aside("\nThat is the end. Try things here; Enter or quit leaves the lesson.")
	_, err := p.await("")
	return err
}

func (p *player) aside(text string) {
	p.out.show(func(page *view.Page) {
		for line := range strings.SplitSeq(text, "\n") {
			page.Prose(page.Paint(view.Faint, view.Safe(line)))
		}
	})
}

// step runs one of the lesson's commands. At a terminal it waits for the
// reader first, and the class goes on whatever happens.
func (p *player) step(line string, isClaim bool, script string, number int) error {
	switch {
	case !p.live:
		defer p.enter(script)()
		if p.line = number; !isClaim {
			p.out.echo(p.Prompt(), line)
		}
		if err := p.Exec(p.outer.ctx, line); err != nil {
			return reported{err}
		}
		return nil
	case isClaim:
		p.checkClaim(line, script, number)
		return nil
	}
	for {
		if skip, err := p.await(line); skip || err != nil {
			return err
		}
		err := p.execTyped(line)
		if !errors.Is(err, ErrInterrupted) {
			p.played = append(p.played, line)
			return onlyQuit(err)
		}
		p.detoured = true
		p.aside("(Enter runs it again; skip goes on without it.)")
	}
}

func onlyQuit(err error) error {
	if errors.Is(err, ErrQuit) {
		return err
	}
	return nil
}

func (p *player) checkClaim(line, script string, number int) {
	_, name, rest := syntax.Command(line)
	_, err := (&call{Session: p.Session, ctx: p.outer.ctx, name: name}).run(rest)
	switch {
	case err == nil:
	case p.detoured:
		p.aside(fmt.Sprintf("(After your changes, %v. Type undo to take them back.)", err))
	default:
		p.out.fail(err, fmt.Sprintf("%s:%d: ", script, number))
		p.dropPaste()
	}
}

// await shows the next command, and runs the reader's own until they are ready.
func (p *player) await(next string) (skip bool, err error) {
	selected := ""
	if f := p.filters.Selected(); f != nil {
		selected = f.Name
	}
	for {
		if next != "" {
			p.out.show(func(page *view.Page) {
				page.Hanging(page.Paint(view.Faint, "next: "), page.Paint(view.Strong, view.Safe(next)))
			})
		}
		typed, err := p.options.ReadLine(p.out.theme.Paint(view.Faint, "[lesson] ") + p.Prompt())
		switch typed = strings.TrimSpace(typed); {
		case errors.Is(err, context.Canceled):
			p.aside("(quit or Ctrl-D leaves the lesson.)")
		case err != nil:
			return false, ErrQuit
		case typed == "undo":
			p.undo()
		case typed == "" || typed == next || typed == "next" || typed == "skip":
			if f := p.filters.Find(selected); f != nil {
				p.filters.Select(f) // a detour may have selected another
			}
			p.detoured = p.detoured || typed == "skip"
			return typed == "skip", nil
		default:
			p.detoured = true
			if err := onlyQuit(p.execTyped(typed)); err != nil {
				return false, err
			}
		}
	}
}

// undo takes back every detour, by playing the lesson so far again in silence.
func (p *player) undo() {
	silent := p.options
	silent.Stdout, silent.Stderr = io.Discard, io.Discard
	p.startOver(newOutput(silent))
	for _, line := range p.played {
		if errors.Is(p.execInterruptible(line), ErrInterrupted) {
			p.detoured = true
			break
		}
	}
	p.out = p.outer.out
	if !p.detoured {
		p.aside("(The filters are as the lesson left them.)")
	}
}
