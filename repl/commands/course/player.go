package course

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bloomlab/engine"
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
	marks    []mark   // of the questions that were answered
}

func play(c *shell.Call, lesson *script) error {
	if c.IsNested() {
		return errors.New("a lesson is playing already; quit leaves it")
	}
	p := &player{outer: c, live: c.Attended()}
	p.startOver()
	defer c.Unnest()
	if err := p.run(lesson); !errors.Is(err, shell.ErrQuit) {
		return err
	}
	return nil
}

func (p *player) startOver() {
	p.Session = p.outer.Nest()
	personalise(p.Session, p.outer.Setting("student").Text())
}

func (p *player) run(lesson *script) error {
	for i, part := range lesson.parts {
		if part.narration != nil {
			p.Out.Show(part.narration.show)
		}
		if i == 0 && p.live {
			p.aside("Enter runs the next command. Or type your own, which undo takes back, or quit.")
		}
		if part.line != "" {
			if err := p.step(part); err != nil {
				return err
			}
		}
	}
	if !p.live {
		return nil
	}
	if points, of := total(p.marks); p.marks != nil {
		score := fmt.Sprintf("Your score: %s of %s", engine.FormatNumber(points), engine.FormatNumber(of))
		passed := uint64(len(lesson.questions) - len(p.marks))
		p.Out.Show(func(page *view.Page) {
			page.Line("")
			page.Prose(page.Paint(view.Strong, score) +
				view.When(passed > 0, ", and "+view.Plural(passed, "question")+" passed over") + ".")
		})
	}
	// The lesson's filters are still there for whatever it suggested.
	p.aside("\nThat is the end. Try things here; Enter or quit leaves the lesson.")
	_, err := p.await(part{})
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
func (p *player) step(next part) error {
	switch {
	case !p.live:
		return p.runUnattended(next)
	case next.isClaim:
		p.checkClaim(next)
		return nil
	}
	for {
		typed, err := p.await(next)
		if typed == "skip" || err != nil {
			return err
		}
		err = p.runAndMark(next, typed)
		if !errors.Is(err, shell.ErrInterrupted) {
			p.played = append(p.played, next.line)
			return onlyQuit(err)
		}
		p.detoured = true
		p.aside("(Enter runs it again; skip goes on without it.)")
	}
}

func (p *player) runUnattended(next part) error {
	if !next.isClaim {
		p.Out.Echo(p.Prompt(), next.line)
	}
	err := p.ExecAt(p.outer.Ctx, next.line, next.at)
	if q := next.question; err == nil && q != nil && q.Choose == nil {
		_, err = q.solve(p.Session) // so that a misspelt field shows before class
	}
	return err
}

// runAndMark runs a command, and says whether the answer to its question was right.
func (p *player) runAndMark(next part, answer string) error {
	q := next.question
	if q == nil || answer == "" {
		return p.ExecTyped(next.line)
	}
	if q.Choose != nil {
		// Like any typed command, the trial ends at the next Ctrl-C.
		call := *p.outer
		ctx, stop := p.Options.Interruptible()
		call.Ctx = ctx
		m, err := q.judgeChoice(&call, p.Session, answer)
		stop()
		if err != nil {
			return shell.ErrInterrupted
		}
		p.announce(m, m.Reason)
		p.Out.Echo(p.Prompt(), next.line)
		return p.ExecTyped(next.line)
	}
	if err := p.ExecTyped(next.line); err != nil {
		return err
	}
	right, err := q.solve(p.Session)
	if err != nil {
		p.Out.Fail(err, shell.Place{})
		return nil
	}
	p.announce(right.judge(answer), "the answer is "+right.String())
	return nil
}

func (p *player) announce(m mark, why string) {
	p.marks = append(p.marks, m)
	p.Out.Show(func(page *view.Page) {
		verdict := page.Paint(view.Bad, "Not so")
		if m.Correct {
			verdict = page.Paint(view.Good, "Right")
		}
		details := slices.DeleteFunc([]string{m.Problem, why}, func(text string) bool { return text == "" })
		page.Indented("", 2, verdict+view.When(len(details) > 0, ": "+view.Safe(strings.Join(details, "; ")))+".")
	})
}

func onlyQuit(err error) error {
	if errors.Is(err, shell.ErrQuit) {
		return err
	}
	return nil
}

func (p *player) checkClaim(claim part) {
	switch err := p.ExecUnseen(claim.line); {
	case err == nil:
	case p.detoured:
		p.aside(fmt.Sprintf("(After your changes, %v. Type undo to take them back.)", err))
	default:
		p.Out.Fail(err, claim.at)
		p.DropPaste()
	}
}

// await shows the next command, and runs the reader's own until they are
// ready. It returns "", "skip", or their answer to the command's question.
func (p *player) await(next part) (string, error) {
	selected := ""
	if f := p.Filters.Selected(); f != nil {
		selected = f.Name
	}
	for {
		typed, err := p.Options.ReadLine(p.promptFor(next))
		typed = strings.TrimSpace(typed)
		_, word, _ := syntax.Command(typed)
		if typed == next.line || typed == "next" {
			typed = ""
		}
		switch {
		case errors.Is(err, context.Canceled):
			p.aside("(quit or Ctrl-D leaves the lesson.)")
		case err != nil:
			return "", shell.ErrQuit
		case typed == "undo":
			p.undo()
		case typed == "" || typed == "skip" || next.question != nil && p.Table.Find(word) == nil:
			if f := p.Filters.Find(selected); f != nil {
				p.Filters.Select(f) // a detour may have selected another
			}
			p.detoured = p.detoured || typed == "skip"
			return typed, nil
		default:
			p.detoured = true
			if err := onlyQuit(p.ExecTyped(typed)); err != nil {
				return "", err
			}
		}
	}
}

// promptFor shows what comes next, and returns the prompt that waits for it.
func (p *player) promptFor(next part) string {
	line, prompt := next.line, p.Prompt()
	if next.question != nil {
		line, prompt = next.shownLine(p.outer), p.Out.Theme.Paint(view.Notable, "your answer (Enter passes)>")+" "
	}
	if line != "" {
		p.Out.Show(func(page *view.Page) {
			page.Hanging(page.Paint(view.Faint, "next: "), page.Paint(view.Strong, view.Safe(line)))
		})
	}
	return p.Out.Theme.Paint(view.Faint, "[lesson] ") + prompt
}

// undo takes back every detour, by playing the lesson so far again in silence.
func (p *player) undo() {
	p.startOver()
	p.detoured = slices.ContainsFunc(p.played, func(line string) bool { return errors.Is(p.ExecUnseen(line), shell.ErrInterrupted) })
	if !p.detoured {
		p.aside("(The filters are as the lesson left them.)")
	}
}
