package repl

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"bloomlab/repl/syntax"
	"bloomlab/repl/view"
	"bloomlab/repl/workspace"
)

// A player goes through a lesson, in a session of its own.
type player struct {
	*Session
	ctx       context.Context
	live      bool // somebody is there to press Enter
	detoured  bool // they have changed things, so claims may fail
	titled    bool
	paragraph []string
}

func (c *call) play(lesson *Lesson) error {
	if c.inLesson {
		return errors.New("a lesson is playing already; quit leaves it")
	}
	own := &Session{
		options: c.options, encoding: c.encoding, out: c.out, filters: workspace.New(c.filters.Free()),
		seed: c.seed, redraw: true, inLesson: true, depth: c.depth,
	}
	p := &player{Session: own, ctx: c.ctx, live: c.options.ReadLine != nil && c.options.Terminal && !c.options.JSON}
	c.playing = own
	err := p.run(lesson)
	c.playing = nil
	if own.lastPicture != "" {
		c.lastPicture = own.lastPicture
	}
	if errors.Is(err, ErrQuit) {
		return nil
	}
	return err
}

func (p *player) run(lesson *Lesson) error {
	number := 0
	for line := range strings.Lines(string(lesson.text)) {
		number++
		line = strings.TrimSpace(line)
		if text, isComment := syntax.Comment(line); isComment && strings.TrimSpace(text) != "" {
			p.narrate(text)
			continue
		}
		p.endParagraph()
		if _, name, _ := syntax.Command(line); name != "" {
			if err := p.step(lesson.Name, number, name, line); err != nil {
				return err
			}
		}
	}
	p.endParagraph()
	if !p.live {
		return nil
	}
	// The lesson's filters are still there for whatever it suggested.
	p.out.show(func(page *view.Page) {
		page.Line("")
		page.Prose(page.Paint(view.Faint, "That is the end. Try things here; Enter or quit leaves the lesson."))
	})
	return p.await("")
}

// narrate collects a paragraph. An indented comment keeps its own line.
func (p *player) narrate(text string) {
	if strings.HasPrefix(text, "  ") {
		p.paragraph = append(p.paragraph, view.Safe(text[1:]))
	} else {
		p.paragraph = append(p.paragraph, view.Safe(strings.TrimSpace(strings.TrimLeft(text, "#"))))
	}
}

func (p *player) endParagraph() {
	if p.paragraph == nil {
		return
	}
	p.out.show(func(page *view.Page) {
		page.Line("")
		page.Width = min(page.Width, 78)
		if !p.titled && len(p.paragraph) == 1 {
			page.Prose(page.Paint(view.Strong, p.paragraph[0]))
		} else {
			p.showParagraph(page)
		}
		if !p.titled && p.live {
			page.Prose(page.Paint(view.Faint, "Enter runs the next command. Or type one of your own; quit leaves."))
		}
	})
	p.paragraph, p.titled = nil, true
}

func (p *player) showParagraph(page *view.Page) {
	var prose []string
	flush := func() {
		text := strings.Join(prose, " ")
		for _, cue := range []string{"Predict:", "Try:"} {
			text = strings.Replace(text, cue, page.Paint(view.Notable, cue), 1)
		}
		if prose = nil; text != "" {
			page.Prose(text)
		}
	}
	for _, part := range p.paragraph {
		if strings.HasPrefix(part, " ") {
			flush()
			page.Line(page.Paint(view.Accent, part))
		} else {
			prose = append(prose, part)
		}
	}
	flush()
}

// step runs one of the lesson's commands, when the reader is ready.
func (p *player) step(script string, number int, name, line string) error {
	if name != assertCommand.Name {
		if !p.live {
			p.out.echo(p.Prompt(), line)
		} else if err := p.await(line); err != nil {
			return err
		}
	}
	if !p.live || name == assertCommand.Name && !p.detoured {
		defer p.enter(script)()
		p.line = number
	}
	var err error
	switch {
	case !p.live:
		err = p.Exec(p.ctx, line)
	case name == assertCommand.Name && p.detoured:
		p.checkQuietly(line)
	default:
		err = p.execTyped(line)
	}
	if p.live && errors.Is(err, ErrInterrupted) {
		p.detoured = true
	}
	if err == nil || p.live && !errors.Is(err, ErrQuit) {
		return nil // at a terminal, the class goes on
	}
	return reported{err}
}

// checkQuietly is for claims that the reader's own commands may have undone.
func (p *player) checkQuietly(line string) {
	_, name, rest := syntax.Command(line)
	if _, err := (&call{Session: p.Session, ctx: p.ctx, name: name}).run(rest); err != nil {
		p.out.show(func(page *view.Page) {
			page.Prose(page.Paint(view.Faint, fmt.Sprintf("(After your changes, this differs from the lesson's story: %s.)", view.Safe(err.Error()))))
		})
	}
}

// await shows the next command, and runs the reader's own until they press Enter.
func (p *player) await(next string) error {
	theme, selected := p.out.theme, ""
	if f := p.filters.Selected(); f != nil {
		selected = f.Name
	}
	for {
		prompt := p.Prompt()
		if next != "" {
			p.out.show(func(page *view.Page) {
				page.Hanging(page.Paint(view.Faint, "next: "), page.Paint(view.Strong, view.Safe(next)))
			})
		}
		typed, err := p.options.ReadLine(theme.Paint(view.Faint, "lesson ") + prompt)
		switch typed = strings.TrimSpace(typed); {
		case errors.Is(err, context.Canceled):
			p.out.show(func(page *view.Page) { page.Prose(page.Paint(view.Faint, "(quit or Ctrl-D leaves the lesson)")) })
			continue
		case err != nil:
			return ErrQuit
		case typed == "" || typed == next:
			if f := p.filters.Find(selected); f != nil {
				p.filters.Select(f) // a detour may have selected another
			}
			return nil
		}
		p.detoured = true
		if err := p.execTyped(typed); errors.Is(err, ErrQuit) {
			return err
		}
	}
}
