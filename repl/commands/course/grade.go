package course

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"bloomlab/engine"
	"bloomlab/experiments"
	"bloomlab/repl/options"
	"bloomlab/repl/report"
	"bloomlab/repl/seal"
	"bloomlab/repl/shell"
	"bloomlab/repl/syntax"
	"bloomlab/repl/view"
)

var Grade = &shell.Command{
	Name: "grade", Near: []string{"mark", "marks", "score"},
	Summary: "mark answer files against a script's questions",
	About: "KEY is a script with ask lines. An answer file has lines such as q1 = 3 2 and q3 = m=8400 k=6; it is read, and never run. " +
		"A folder stands for all the files in it. It writes no file but out=.",
	Examples: []string{"report answers.md basics --blank", "grade basics answers.md out=marks.csv"},
	Args:     []shell.Arg{{Name: "KEY", Choices: shell.PathChoices}, {Name: "FILE|FOLDER", Repeats: true, Choices: shell.PathChoices}},
	Settings: func() []shell.Option {
		return []shell.Option{{Name: "out", Value: "FILE", Summary: "write the marks as CSV", Choices: shell.PathChoices}}
	},
	Flags: []shell.Option{
		{Name: "personal", Summary: "give each student the keys of their own handout, by their file's line student = NAME"},
		shell.ForceFlag,
	},
	Run: runGrade,
}

type graded struct {
	Results []*sheet `json:"results"`
	Files   []string `json:"files"`

	questions []*question
}

func runGrade(c *shell.Call) (shell.Result, error) {
	out := c.Setting("out").Text()
	if out != "" && options.Extension(out) != "csv" {
		return nil, fmt.Errorf("the marks are written as CSV, so %s should end in .csv", out)
	} else if out != "" {
		if err := c.CheckWritable(out, seal.CSV.Intact); err != nil {
			return nil, err
		}
	}
	key, err := loadScript(c, c.Arg(0))
	if err != nil {
		return nil, err
	}
	if len(key.questions) == 0 {
		return nil, shell.Try(fmt.Errorf("%s has no ask line, so there is nothing to mark; the key comes first", c.Arg(0)), "help ask")
	}
	sheets, err := findSheets(shell.Names(c.Args[1:], syntax.Word.Text), c.Arg(0), out)
	if err == nil && len(sheets) == 0 {
		err = errors.New("there is no answer file there")
	}
	if err == nil {
		err = markAll(c, key, sheets)
	}
	if err != nil {
		return nil, err
	}
	result := graded{Results: sheets, Files: []string{}, questions: key.questions}
	if out == "" {
		return result, nil
	}
	if err := c.WriteSealed(out, seal.CSV, result.csv); err != nil {
		return result, err
	}
	result.Files = []string{out}
	return result, nil
}

func markAll(c *shell.Call, key *script, sheets []*sheet) error {
	names := append(shell.Names(key.questions, func(q *question) string { return q.Name }), studentOption.Name)
	for _, s := range sheets {
		s.read(c, names)
	}
	var err error
	if c.Has("personal") {
		err = markEach(c, key, sheets)
	} else {
		err = key.mark(c, "", sheets, c.Filters.Free())
		if slices.ContainsFunc(sheets, func(s *sheet) bool { return s.given[studentOption.Name] != nil }) {
			c.Warn("some files have a line student = NAME; if the handouts were made with student=, add --personal")
		}
	}
	files := map[string]int{}
	for _, s := range sheets {
		files[plainName(s.Student)]++
	}
	for _, s := range sheets {
		points, _ := total(s.Answers)
		s.Points, s.Of = shell.Number(points), key.fullMarks()
		if s.unmarked {
			s.Points, s.Answers = experiments.Unknown, []mark{}
		}
		if count := files[plainName(s.Student)]; count > 1 {
			s.Problems = append(s.Problems, fmt.Sprintf("%d files have this student's name; this one is %s", count, s.File))
		}
	}
	return err
}

// markEach runs the key once for each student.
func markEach(c *shell.Call, key *script, sheets []*sheet) error {
	// A key that fails whoever sits it is the instructor's to mend.
	if err := key.mark(c, "", nil, c.Filters.Free()); err != nil {
		return err
	}
	var workers errgroup.Group
	workers.SetLimit(c.Options.Threads)
	for _, s := range sheets {
		name, err := s.answer(studentOption.Name)
		name = strings.Trim(name, `"“”`)
		if name == "" {
			s.unmarked = true
			s.Problems = append(s.Problems, "not marked: it needs one line student = NAME"+view.When(err != nil, ", and has two"))
			continue
		}
		s.Student = name
		workers.Go(func() error {
			if err := key.mark(c, name, []*sheet{s}, c.Filters.Free()/uint64(c.Options.Threads)); err != nil {
				s.unmarked = true
				s.Problems = append(s.Problems, "not marked: the key itself fails with this student's seed: "+err.Error())
			}
			return c.Ctx.Err()
		})
	}
	return workers.Wait()
}

func (s *script) fullMarks() float64 {
	var marks []mark
	for _, q := range s.questions {
		marks = append(marks, q.mark("", false, nil))
	}
	_, of := total(marks)
	return of
}

// mark runs the script out of sight, and marks the sheets at each question.
func (s *script) mark(c *shell.Call, student string, sheets []*sheet, memory uint64) error {
	run := c.Rehearse(memory, false)
	defer run.End()
	personalise(run.Session, student)
	for _, p := range s.parts {
		q := p.question
		// The key has been checked without a student, so each needs only what leads to the answers.
		if student != "" && q == nil && (p.isClaim || p.measures || p.at.Line > s.questions[len(s.questions)-1].at.Line) {
			continue
		}
		if q != nil && q.Choose != nil {
			if err := markSheets(q, sheets, func(given string) (mark, error) { return q.judgeChoice(c, run.Session, given) }); err != nil {
				return err
			}
		}
		if err := run.Exec(c.Ctx, p.line); errors.Is(err, shell.ErrQuit) {
			return failure(p.at, errors.New("an answer key must run to its end: take out quit"))
		} else if err != nil {
			return failure(p.at, err)
		}
		if q != nil && q.Choose == nil {
			right, err := q.solve(run.Session)
			if err != nil {
				return err
			}
			_ = markSheets(q, sheets, func(given string) (mark, error) { return right.judge(given), nil }) // it cannot fail
		}
	}
	return c.Ctx.Err()
}

// markSheets judges each different answer to a question once.
func markSheets(q *question, sheets []*sheet, judge func(given string) (mark, error)) error {
	marks := map[string]mark{}
	for _, s := range sheets {
		given, err := s.answer(q.Name)
		m, judged := marks[given]
		if err != nil {
			m = q.mark("", false, err)
		} else if !judged {
			if m, err = judge(given); err != nil {
				return err
			}
			marks[given] = m
		}
		if m.Problem != "" {
			s.Problems = append(s.Problems, q.Name+": "+m.Problem)
		}
		s.Answers = append(s.Answers, m)
	}
	return nil
}

func (s *sheet) points() string {
	return view.When(!s.unmarked, engine.FormatNumber(float64(s.Points)))
}

func (g graded) csv(w io.Writer) error {
	names := shell.Names(g.questions, func(q *question) string { return q.Name })
	rows := [][]string{shell.Names(slices.Concat([]string{"student", "points", "of"}, names, []string{"problems"}), report.Inert)}
	for _, s := range g.Results {
		earned := make([]string, len(names))
		for i, m := range s.Answers {
			earned[i] = engine.FormatNumber(m.Points)
		}
		row := append([]string{report.Inert(s.Student), s.points(), engine.FormatNumber(s.Of)}, earned...)
		rows = append(rows, append(row, report.Inert(strings.Join(s.Problems, "; "))))
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func (g graded) Text(p *view.Page) {
	table := view.Table{Header: []string{"student", "points", "missed"}, Align: "lr"}
	marked, sum, right := 0, 0.0, make([]int, len(g.questions))
	for _, s := range g.Results {
		var missed []string
		for i, m := range s.Answers {
			if m.Correct {
				right[i]++
			} else {
				missed = append(missed, m.Question)
			}
		}
		if !s.unmarked {
			marked, sum = marked+1, sum+float64(s.Points)
		}
		table.Add(view.Safe(fmt.Sprintf("%.48s", s.Student)), cmp.Or(s.points(), "-"), strings.Join(missed, " "))
	}
	p.Table(table)
	for _, s := range g.Results {
		for _, problem := range s.Problems {
			p.Indented(p.Paint(view.Notable, p.Key(s.Student)+":")+" ", 2, view.Safe(problem))
		}
	}
	if marked > 0 {
		var shares []string
		for i, q := range g.questions {
			shares = append(shares, fmt.Sprintf("%s %d", q.Name, right[i]))
		}
		p.Prose(p.Facts(fmt.Sprintf("marked %s", view.Plural(uint64(marked), "file")),
			fmt.Sprintf("mean %.3g of %g", sum/float64(marked), g.Results[0].Of), "right answers: "+strings.Join(shares, ", ")))
	}
	options.Wrote(p, g.Files)
}
