package repl

import (
	"fmt"
	"math"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/schollz/progressbar/v3"

	"bloomlab/experiments"
	"bloomlab/repl/view"
)

// watch shows a progress bar, once work has gone on long enough to be
// noticed. The share that is done may be NaN. Calling stop clears the bar.
func (c *call) watch(share func() float64) (stop func()) {
	if !c.options.Progress {
		return func() {}
	}
	const patience, refresh, steps = 400 * time.Millisecond, 100 * time.Millisecond, 1 << 30
	bar, shown := c.newBar(steps), false
	bar.StartWithoutRender()
	stopDrawing := repeat(patience, refresh, func() {
		if done := share(); done > 0 {
			_ = bar.Set(int(min(steps-1, done*steps)))
			bar.Describe(c.name) // by itself, it redraws only at each whole percent
			shown = true
		}
	})
	return func() {
		stopDrawing()
		if shown {
			_ = bar.Clear()
		}
	}
}

// repeat calls tick in the background: after a first wait, and then at every
// interval. Once stop has returned, it is not called again.
func repeat(first, interval time.Duration, tick func()) (stop func()) {
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for wait := first; ; wait = interval {
			select {
			case <-stopping:
				return
			case <-time.After(wait):
				tick()
			}
		}
	}()
	return func() {
		close(stopping)
		<-stopped
	}
}

// forecast calls announce, once, as soon as the pace of some work shows that it
// will take over a minute. The share that is done is NaN until the work begins.
func forecast(share func() float64, announce func(total time.Duration)) (stop func()) {
	const interval, enoughToTell = 250 * time.Millisecond, time.Second
	began, announced := time.Now(), false
	return repeat(interval, interval, func() {
		done, spent := share(), time.Since(began)
		if math.IsNaN(done) {
			began = time.Now()
			return
		}
		if announced || done == 0 || spent < enoughToTell {
			return
		}
		const century = 100 * 365 * 24 * time.Hour // a Duration cannot hold much more
		if total := time.Duration(min(float64(spent)/done, float64(century))); total > time.Minute {
			announce(total)
			announced = true
		}
	})
}

func (c *call) announceLong(total time.Duration) {
	if c.options.Progress {
		fmt.Fprint(c.options.Stderr, "\r"+ansi.EraseEntireLine) // the bar is drawn again below
	}
	c.out.complain(func(p *view.Page) {
		p.Hanging(p.Paint(view.Faint, "note: "), fmt.Sprintf(
			"at this pace the %s will take %s; Ctrl-C keeps the trials that have finished", c.name, roughly(total)))
	})
}

func roughly(d time.Duration) string {
	const day, year = 24 * time.Hour, 365 * 24 * time.Hour
	unit, name := time.Minute, "minute"
	switch {
	case d > year:
		return "over a year"
	case d > 2*day:
		unit, name = day, "day"
	case d > 2*time.Hour:
		unit, name = time.Hour, "hour"
	}
	return "about " + view.Plural(uint64(d.Round(unit)/unit), name)
}

func (c *call) newBar(steps int) *progressbar.ProgressBar {
	const besideTheBar = 34
	theme := c.out.errTheme
	return progressbar.NewOptions(steps,
		progressbar.OptionSetWriter(c.options.Stderr),
		progressbar.OptionSetWidth(min(30, max(1, c.options.Width()-besideTheBar))),
		progressbar.OptionSetTheme(progressbar.Theme{
			Saucer: theme.Glyph("█", "#"), SaucerPadding: theme.Glyph("·", "."), BarStart: "", BarEnd: "",
		}),
		progressbar.OptionSetPredictTime(true),
	)
}

// resources are what an experiment may use. Its progress shows until stop is called.
func (c *call) resources() (r experiments.Resources, stop func()) {
	r = experiments.Resources{Seed: c.seed, Threads: c.options.Threads, Memory: c.filters.Free(), Meter: new(experiments.Meter)}
	return r, c.watch(r.Meter.Share)
}
