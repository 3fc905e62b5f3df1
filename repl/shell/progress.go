package shell

import (
	"time"

	"github.com/schollz/progressbar/v3"
)

// Watch shows a progress bar, once work has gone on long enough to be
// noticed. The share that is done may be NaN. Calling stop clears the bar.
func (c *Call) Watch(share func() float64) (stop func()) {
	if !c.Options.Progress {
		return func() {}
	}
	const patience, refresh, steps = 400 * time.Millisecond, 100 * time.Millisecond, 1 << 30
	bar, shown := c.newBar(steps), false
	bar.StartWithoutRender()
	stopDrawing := Repeat(patience, refresh, func() {
		if done := share(); done > 0 {
			_ = bar.Set(int(min(steps-1, done*steps)))
			bar.Describe(c.Name) // by itself, it redraws only at each whole percent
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

// Repeat calls tick in the background: after a first wait, and then at every
// interval. Once stop has returned, it is not called again.
func Repeat(first, interval time.Duration, tick func()) (stop func()) {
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

func (c *Call) newBar(steps int) *progressbar.ProgressBar {
	const besideTheBar = 34
	theme := c.Out.errTheme
	return progressbar.NewOptions(steps,
		progressbar.OptionSetWriter(c.Options.Stderr),
		progressbar.OptionSetWidth(min(30, max(1, c.Options.Width()-besideTheBar))),
		progressbar.OptionSetTheme(progressbar.Theme{
			Saucer: theme.Glyph("◼", "#"), SaucerPadding: theme.Glyph("⋅", "."),
		}),
		progressbar.OptionSetPredictTime(true),
	)
}
