package filters

import (
	"errors"
	"fmt"
	"io"

	"bloomlab/engine"
	"bloomlab/plots"
	"bloomlab/repl/options"
	"bloomlab/repl/shell"
	"bloomlab/repl/view"
	"bloomlab/repl/workspace"
)

var Show = &shell.Command{
	Name: "show", Near: []string{"draw", "display", "dump", "view", "cells"},
	Summary: "draw the cells, with a key's marked",
	About: "Up to 1,024 cells are drawn one by one, and more as a strip that shows how full each stretch is. " +
		"The picture of a small filter is a lecture slide: keys above the array, arrows to their cells, and KEY below.",
	Examples: []string{"new demo m=32 k=3", "add ant bee cow", "show", "show --digits", "show panda --out slide.png"},
	Args:     []shell.Arg{{Name: "KEY", Optional: true}},
	Flags: []shell.Option{{Name: "out", Value: "FILE", Summary: "also write a picture, .png or .svg", Choices: shell.PathChoices},
		{Name: "digits", Summary: "print the cells as cells= takes them, such as 000101"},
		inFlag, shell.ForceFlag},
	Run: func(c *shell.Call) (shell.Result, error) {
		if c.Has("out") && len(c.Flag("in").Items()) > 1 {
			return nil, errors.New("--out draws one filter at a time")
		}
		return eachTarget(c, show)
	},
}

type shown struct {
	Name   string   `json:"name"`
	Cells  []uint64 `json:"cells,omitempty"`
	Digits string   `json:"digits,omitempty"`
	Files  []string `json:"files,omitempty"`
	*lookup

	heading  string
	drawing  *drawing
	members  sample
	asDigits bool
	picture  shell.Drawing // with --out, if the screen shows it in place of the drawing
}

const (
	maxCellsInJSON = 1 << 16
	keysOnASlide   = 12
)

func show(c *shell.Call, f *workspace.Filter) (shell.Result, error) {
	s := shown{Name: f.Name, heading: describe(f), asDigits: c.Has("digits")}
	var marks map[uint64]view.Mark
	if len(c.Args) > 0 {
		var err error
		if s.lookup, err = lookUp(c, f); err != nil {
			return nil, err
		}
		marks = probeMarks(s.trace)
		if other := c.Filters.Find(s.Key); other != nil && !c.Args[0].Quoted() {
			c.Warn(fmt.Sprintf("%s was taken as a key; for the filter of that name, type show --in %[1]s", s.Key))
		}
	}
	s.drawing = draw(f, marks)
	if s.drawing.cells <= maxCellsInJSON {
		s.Cells = cellValues(f)
		s.Digits = digitsOf(f, s.Cells)
	} else if s.asDigits {
		return nil, fmt.Errorf("--digits prints at most %s cells, and %s has %s",
			view.Count(maxCellsInJSON), f.Name, view.Count(s.drawing.cells))
	}
	if f.Design().KindInfo().KeepsKeys {
		s.members = sample{f.Truth().Len(), firstMembers(f, 2*keysOnASlide)}
	}
	if s.drawing.cells == 0 && (c.Has("out") || s.asDigits) {
		return nil, shell.Try(fmt.Errorf("%s has keys, not cells, so there is nothing to draw", options.Noun(f.Design().KindInfo())),
			likeIt(f, engine.Kinds[0]))
	}
	if !c.Has("out") {
		return s, nil
	}
	s.Files = []string{c.Flag("out").Text()}
	picture := s.pictureOf(f)
	if err := options.WritePicture(c, s.Files[0], picture); err != nil {
		return nil, err
	}
	if c.Out.ShowsPictures() {
		s.picture = picture
	}
	return s, nil
}

func firstMembers(f *workspace.Filter, most int) (keys []string) {
	if f.Truth() == nil {
		return nil
	}
	for batch := range f.Truth().Members() {
		for _, key := range batch.Keys() {
			keys = append(keys, string(key))
			if len(keys) == most {
				return keys
			}
		}
	}
	return keys
}

func (s shown) Text(p *view.Page) {
	if s.asDigits {
		p.Line(s.Digits)
	} else {
		p.Indented("", 2, view.Safe(s.heading))
		if s.picture == nil {
			s.drawing.Text(p)
		}
	}
	if s.members.count > 0 {
		p.Hanging("  ", p.Keys(s.members.first, s.members.count, len(s.members.first)))
	}
	if s.lookup != nil {
		s.conclude(p)
	}
	options.Wrote(p, s.Files)
}

func (s shown) Illustration() shell.Drawing { return s.picture }

func (s shown) pictureOf(f *workspace.Filter) shell.Drawing {
	footer := fmt.Sprintf("%s of %s in use", view.Count(s.drawing.used), view.Plural(s.drawing.cells, s.drawing.cellName))
	return func(w io.Writer, o plots.Options) error {
		if s.drawing.cells > drawableFilter {
			return s.density(footer).Render(w, o)
		}
		return s.diagram(f, footer).Render(w, o)
	}
}

func (s shown) diagram(f *workspace.Filter, footer string) plots.Diagram {
	d := plots.Diagram{Title: s.heading, Footer: footer}
	for _, array := range s.drawing.arrays {
		d.Rows = append(d.Rows, plots.Row{Label: array.label, Values: array.values, Group: array.group})
	}
	drawn := func(text string, cells []uint64) plots.Key {
		key := plots.Key{Text: text}
		for _, cell := range cells {
			row, index := engine.Find(f.Arrays(), cell)
			key.Cells = append(key.Cells, plots.Cell{Row: row, Index: int(index)})
		}
		return key
	}
	members := firstMembers(f, keysOnASlide)
	for i, cells := range positionsOf(f, engine.Keys(members...)) {
		d.Keys = append(d.Keys, drawn(members[i], cells))
	}
	if truth := f.Truth(); truth != nil && truth.Len() > keysOnASlide {
		d.Footer += fmt.Sprintf("; the first %d of %s are shown", keysOnASlide, view.Plural(truth.Len(), "key"))
	}
	if s.lookup != nil {
		d.Query, d.Verdict = new(drawn(s.Key, s.decidingCells())), s.Reason
		if s.Verdict != nil {
			d.Verdict = verdictLooks[*s.Verdict].words + ": " + s.Reason
		}
	}
	return d
}

func (s shown) density(footer string) plots.Density {
	d := plots.Density{Title: s.heading, Footer: footer}
	for _, array := range s.drawing.arrays {
		strip := plots.Strip{Label: array.label, Shares: array.shares, Cells: array.cells}
		if s.lookup != nil {
			for _, cell := range s.decidingCells() {
				if cell >= array.first && cell-array.first < array.cells {
					strip.Marks = append(strip.Marks, cell-array.first)
				}
			}
		}
		d.Strips = append(d.Strips, strip)
	}
	return d
}
