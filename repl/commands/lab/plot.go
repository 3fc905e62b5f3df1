package lab

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"bloomlab/engine"
	"bloomlab/experiments"
	"bloomlab/plots"
	"bloomlab/repl/options"
	"bloomlab/repl/report"
	"bloomlab/repl/seal"
	"bloomlab/repl/shell"
	"bloomlab/repl/syntax"
)

var (
	scales = []string{string(plots.Linear), string(plots.Log)}
	styles = []string{string(plots.Lines), string(plots.Heat), string(plots.Slide)}
)

var pictureOptions = []shell.Option{
	{Name: "title", Value: "TEXT", Summary: "the picture's title"},
	{Name: "xscale", Value: "linear|log", Summary: "by default, log where the values span decades", Choices: shell.OneOf(scales...)},
	{Name: "yscale", Value: "linear|log", Summary: "likewise", Choices: shell.OneOf(scales...)},
	{Name: "size", Value: "WxH", Summary: "in pixels (default 1600x1000)"},
	{Name: "style", Value: "NAME", Summary: "lines, heat (a grid of colours) or slide (large type)", Choices: shell.OneOf(styles...)},
}

var fromOption = shell.Option{Name: "from", Value: "FILE", Summary: "a sweep saved as .json, not the last one", Choices: shell.PathChoices}

var Plot = &shell.Command{
	Name: "plot", Measures: true,
	Bare:    "after a sweep, such as sweep k=1..12, plot again.png draws it again",
	Summary: "draw the last sweep again, or a saved one",
	Examples: []string{"sweep k=1..8 bits=4..12:2 out=k.json", "plot heat.png style=heat",
		`plot talk.svg from=k.json style=slide title="How many hashes?"`},
	Args:     []shell.Arg{{Name: "FILE", Choices: shell.PathChoices}},
	Settings: func() []shell.Option { return append([]shell.Option{fromOption}, pictureOptions...) },
	Flags:    []shell.Option{shell.ForceFlag},
	Stray: func(_ *shell.Call, word syntax.Word) error {
		name, _, _ := word.Setting()
		if _, swept := experiments.FindSetting(name); !swept {
			return nil
		}
		return shell.Try(errors.New("plot draws a sweep that has been run; sweep runs one and draws it"), "sweep "+string(word))
	},
	Run: runRewrite,
}

var Export = &shell.Command{
	Name: "export", Measures: true,
	Summary: "write the last sweep's data as .csv, .json or .md",
	About: "CSV has one row for each point, with every setting. JSON can be drawn again with plot from=. " +
		"Markdown is a table, and a grid when two settings were swept.",
	Examples: []string{"sweep k=1..8 out=none", "export rates.csv", "export rates.md"},
	Args:     []shell.Arg{{Name: "FILE", Choices: shell.PathChoices}},
	Settings: func() []shell.Option { return []shell.Option{fromOption} },
	Flags:    []shell.Option{shell.ForceFlag},
	Run:      runRewrite,
}

func runRewrite(c *shell.Call) (shell.Result, error) {
	r, err := sweepToDraw(c)
	if err != nil {
		return nil, err
	}
	r.Picture, err = readPicture(c, r.Picture)
	if err != nil {
		return nil, err
	}
	files, err := reportFiles(c, c.Args[0])
	if err != nil {
		return nil, err
	}
	files, err = writeReport(c, r, files)
	return rewritten{options.Written{Files: files, Partial: r.Partial}, r}, err
}

type rewritten struct {
	options.Written
	report report.Report
}

// Illustration is nil if only data was written.
func (r rewritten) Illustration() shell.Drawing {
	for _, path := range r.Files {
		if _, isData := dataFiles[options.Extension(path)]; !isData {
			return chartOf(r.report)
		}
	}
	return nil
}

// chartOf draws a sweep at its own size, unless a window sets one. There it
// gets a slide's large type, to be as legible as the text around it.
func chartOf(r report.Report) shell.Drawing {
	return func(w io.Writer, o plots.Options) error {
		if o.Width == 0 {
			return r.Draw(w, o.Format)
		}
		chart := r.Chart()
		if chart.Style != plots.Heat {
			chart.Style = plots.Slide
		}
		return chart.Render(w, o)
	}
}

func sweepToDraw(c *shell.Call) (report.Report, error) {
	const largest = 64 << 20
	path := c.Setting("from").Text()
	last, _ := c.Kept(Sweep).(*swept)
	if path == "" && last == nil {
		return report.Report{}, shell.Try(errors.New("there is no sweep yet"), "sweep k=1..12")
	} else if path == "" {
		return last.Report, nil
	}
	file, err := c.OpenText(c.Ctx, path)
	if err != nil {
		return report.Report{}, err
	}
	defer file.Close()
	text, err := file.All(largest)
	if err != nil {
		return report.Report{}, err
	}
	r, err := report.Read(text)
	if err != nil {
		return r, fmt.Errorf("cannot read %s: %w", path, err)
	}
	return r, nil
}

// readPicture lays the command's picture settings over some earlier ones.
func readPicture(c *shell.Call, p report.Picture) (report.Picture, error) {
	xscale, xErr := shell.ReadChoice("scale", c.Setting("xscale"), scales...)
	yscale, yErr := shell.ReadChoice("scale", c.Setting("yscale"), scales...)
	style, styleErr := shell.ReadChoice("style", c.Setting("style"), styles...)
	p.XScale, p.YScale = cmp.Or(plots.Scale(xscale), p.XScale), cmp.Or(plots.Scale(yscale), p.YScale)
	p.Style, p.Title = cmp.Or(plots.Style(style), p.Style), cmp.Or(c.Setting("title").Text(), p.Title)
	var sizeErr error
	if size := c.Setting("size"); size != "" {
		p.Width, p.Height, sizeErr = pictureSize(size.Text())
	}
	return p, cmp.Or(xErr, yErr, styleErr, sizeErr)
}

func pictureSize(text string) (width, height int, err error) {
	side := engine.Setting{Name: "each side of size", Min: plots.MinSide, Max: plots.MaxSide, Whole: true}
	across, down, _ := strings.Cut(strings.NewReplacer("×", "x", "X", "x", "*", "x").Replace(syntax.Fold(text)), "x")
	if across == "" || down == "" {
		return 0, 0, fmt.Errorf("size is a width and a height in pixels, as in size=1600x1000, not %s", text)
	}
	w, wErr := shell.ReadNumber(side, syntax.Word(across), 0)
	h, hErr := shell.ReadNumber(side, syntax.Word(down), 0)
	return int(w), int(h), cmp.Or(wErr, hErr)
}

// dataFiles are the forms of a sweep that are not pictures.
var dataFiles = map[string]struct {
	format seal.Format
	write  func(report.Report, io.Writer) error
}{
	"csv":  {seal.CSV, report.Report.CSV},
	"json": {seal.JSON, report.Report.JSON},
	"md":   {seal.Markup, report.Report.Markdown},
}

// reportFiles returns the paths in a list, having seen that each can be written.
func reportFiles(c *shell.Call, list syntax.Word) (files []string, err error) {
	for _, item := range list.Items() {
		path := item.Text()
		ours, err := options.PictureFile(path)
		if data, isData := dataFiles[options.Extension(path)]; isData {
			ours = data.format.Intact
		} else if err != nil {
			return nil, fmt.Errorf("%q must end in .png, .svg, .csv, .json or .md, which says what to write", path)
		}
		if err := c.CheckWritable(path, ours); err != nil {
			return nil, err
		}
		files = append(files, path)
	}
	return files, nil
}

// writeReport returns the files that it did write.
func writeReport(c *shell.Call, r report.Report, files []string) (done []string, err error) {
	done = []string{}
	for _, path := range files {
		if data, isData := dataFiles[options.Extension(path)]; isData {
			err = c.WriteSealed(path, data.format, func(w io.Writer) error { return data.write(r, w) })
		} else {
			err = options.WritePicture(c, path, chartOf(r))
		}
		if err != nil {
			return done, err
		}
		done = append(done, path)
	}
	return done, nil
}
