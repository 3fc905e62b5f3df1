package course

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"bloomlab/repl/shell"
	"bloomlab/repl/syntax"
	"bloomlab/repl/view"
)

// What somebody's chosen settings may cost, beyond what the workspace holds already.
const (
	choiceMemory = 1 << 30
	choiceTime   = 20 * time.Second
)

// prepareChoice finds the commands that decide a question with choose=. The
// first of the parts is its own command.
func (q *question) prepareChoice(c *shell.Call, parts []part) error {
	call, err := c.Parse(c.Ctx, parts[0].line)
	if err != nil {
		return err
	}
	q.settings = call.Command.Options()
	for i, name := range q.Choose {
		option, has := shell.FindOption(q.settings, name)
		q.Choose[i] = option.Name
		if !has {
			return shell.Unknown(call.Name+" setting", name, shell.OptionNames(call.Command.Options()))
		}
		if strings.Contains(option.Value, "FILE") || strings.Contains(option.Value, "SOURCE") {
			return fmt.Errorf("%s= cannot be chosen, since an answer must not name a file", name)
		}
	}
	claimed := false
	for i, p := range parts {
		if i > 0 && p.question != nil || claimed && p.line != "" && !p.isClaim {
			break
		}
		if p.line != "" {
			q.commands, claimed = append(q.commands, p), p.isClaim
		}
	}
	if !claimed {
		return fmt.Errorf("%s needs an assert after its command, or any choice would be right", q.Name)
	}
	return nil
}

// lineWith is the question's command, with other values for the chosen settings.
func (q *question) lineWith(c *shell.Call, value func(name string) syntax.Word) string {
	call, _ := c.Parse(c.Ctx, q.commands[0].line) // prepareChoice has parsed it
	for _, name := range q.Choose {
		setting := shell.GivenSetting{Name: name, Value: value(name)}
		if i := slices.IndexFunc(call.Settings, func(s shell.GivenSetting) bool { return s.Name == name }); i >= 0 {
			call.Settings[i] = setting
		} else {
			call.Settings = append(call.Settings, setting)
		}
	}
	mustFail, _, _ := syntax.Command(q.commands[0].line)
	return view.When(mustFail, "! ") + call.Line()
}

// shownLine is a command as somebody who has yet to answer may see it.
func (p part) shownLine(c *shell.Call) string {
	line := p.line
	if p.question != nil && p.question.Choose != nil {
		line = p.question.lineWith(c, func(string) syntax.Word { return "?" })
	}
	return strings.TrimLeft(line, "!！ ")
}

// ownChoice is the answer that the script itself gives.
func (q *question) ownChoice(c *shell.Call) string {
	call, _ := c.Parse(c.Ctx, q.commands[0].line)
	var given []string
	for _, name := range q.Choose {
		if value := call.Setting(name); value != "" {
			given = append(given, name+"="+string(value))
		}
	}
	return strings.Join(given, " ")
}

// readChoice returns the settings of an answer. Each value comes back in
// quotes, so that it can only ever be one value.
func (q *question) readChoice(given string) (map[string]syntax.Word, error) {
	text := strings.NewReplacer(";", " ", " and ", " ", ":", "=").Replace(strings.Trim(syntax.Fold(given), " .()"))
	words, err := syntax.Split(text, syntax.Settings)
	if err != nil {
		return nil, err
	}
	values := map[string]syntax.Word{}
	for _, word := range syntax.JoinSettings(words) {
		for _, setting := range splitSettings(word) {
			name, value, isSetting := setting.Setting()
			if !isSetting && len(q.Choose) == 1 {
				name, value = q.Choose[0], setting
			} else if !isSetting {
				return nil, fmt.Errorf("%.40q is not a setting: write %s, each with its value", setting, q.blankAnswer())
			}
			option, _ := shell.FindOption(q.settings, name)
			name, text := option.Name, value.Text()
			if !value.Quoted() {
				text = plainNumber(text)
			}
			switch {
			case !slices.Contains(q.Choose, name):
				return nil, fmt.Errorf("%.20s= is not to be chosen: give just %s", name, q.blankAnswer())
			case values[name] != "":
				return nil, fmt.Errorf("%s= is given twice", name)
			case text == "":
				continue
			case text != view.Safe(text) || strings.ContainsAny(text, `"“”`) || strings.Contains(text, "..") || isNumberList(text):
				return nil, fmt.Errorf("%s= needs one value, not %.40q", name, text)
			}
			values[name] = syntax.Word(`"` + text + `"`)
		}
	}
	for _, name := range q.Choose {
		if values[name] == "" {
			return nil, fmt.Errorf("it gives no %s=", name)
		}
	}
	return values, nil
}

// splitSettings cuts m=8400,k=6 in two, and leaves m=8,400 whole.
func splitSettings(word syntax.Word) (settings []syntax.Word) {
	for _, item := range word.Items() {
		if _, _, isSetting := item.Setting(); isSetting || settings == nil {
			settings = append(settings, item)
		} else {
			settings[len(settings)-1] += "," + item
		}
	}
	return settings
}

func isNumberList(text string) bool {
	numbers, err := syntax.Numbers(text, len(text))
	return err == nil && len(numbers) > 1
}

// judgeChoice tries somebody's settings on a copy of a session, which must be
// about to run the question's command. It fails only if it is interrupted.
func (q *question) judgeChoice(c *shell.Call, s *shell.Session, given string) (mark, error) {
	if strings.Join(strings.Fields(given), " ") == q.blankAnswer() || given == "" {
		return q.mark("", false, nil), nil
	}
	values, err := q.readChoice(given)
	if err != nil {
		return q.mark(given, false, err), nil
	}
	trial := s.Rehearse(s.Filters.Used()+min(choiceMemory, s.Filters.Free()), false)
	defer trial.End()
	if err := trial.Filters.CopyFrom(s.Filters); err != nil {
		return mark{}, err
	}
	ctx, stop := context.WithTimeout(c.Ctx, choiceTime)
	defer stop()
	err = trial.Exec(ctx, q.lineWith(c, func(name string) syntax.Word { return values[name] }))
	for i := 1; i < len(q.commands) && err == nil; i++ {
		err = trial.Exec(ctx, q.commands[i].line)
	}
	m := q.mark(given, err == nil, nil)
	if errors.Is(err, context.DeadlineExceeded) {
		m.Problem = fmt.Sprintf("trying those settings took over %v", choiceTime)
	} else if err != nil {
		m.Reason = err.Error()
	}
	return m, c.Ctx.Err()
}
