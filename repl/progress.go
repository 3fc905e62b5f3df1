package repl

import (
	"time"

	"github.com/schollz/progressbar/v3"

	"bloomlab/experiments"
)

// watch shows a progress bar, once work has gone on long enough to be
// noticed. The share that is done may be NaN. Calling stop clears the bar.
func (c *call) watch(share func() float64) (stop func()) {
	if !c.options.Progress {
		return func() {}
	}
	const patience, refresh, steps = 400 * time.Millisecond, 100 * time.Millisecond, 1 << 30
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		bar, shown := c.newBar(steps), false
		bar.StartWithoutRender()
		for wait := patience; ; wait = refresh {
			select {
			case <-stopping:
				if shown {
					_ = bar.Clear()
				}
				return
			case <-time.After(wait):
			}
			if done := share(); done > 0 {
				_ = bar.Set(int(min(steps-1, done*steps)))
				bar.Describe(c.name) // by itself, it redraws only at each whole percent
				shown = true
			}
		}
	}()
	return func() {
		close(stopping)
		<-stopped
	}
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
