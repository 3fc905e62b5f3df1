package lab

import (
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestLongWorkIsAnnouncedOnceAsItStarts(t *testing.T) {
	const preparing = 5 * time.Second
	for takes, want := range map[time.Duration][]string{
		50 * time.Second: nil,
		10 * time.Minute: {"about 10 minutes"},
		30 * time.Hour:   {"about 30 hours"},
	} {
		synctest.Test(t, func(t *testing.T) { // its clock is not the real one
			begins := time.Now().Add(preparing + time.Millisecond)
			share := func() float64 {
				if time.Now().Before(begins) {
					return math.NaN()
				}
				return float64(time.Since(begins)) / float64(takes)
			}
			var said []string
			stop := forecast(share, func(total time.Duration) {
				said = append(said, roughly(total))
				if late := time.Since(begins); late > 2*time.Second {
					t.Errorf("it was announced after %v", late)
				}
			})
			time.Sleep(preparing + 45*time.Second)
			stop()
			if !slices.Equal(said, want) {
				t.Errorf("work of %v was announced as %q", takes, said)
			}
		})
	}
}
