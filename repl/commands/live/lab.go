package live

import (
	"context"
	"sync"

	tea "charm.land/bubbletea/v2"
)

// A lab runs slow work in the background. The work reads the filter itself, and
// no copy, so all of it is called off before the filter changes.
type lab struct {
	parent  context.Context
	ctx     context.Context // of the work on the filter as it is now
	callOff context.CancelFunc
	reading sync.RWMutex
}

// A finding is what some work found, as a change to the model.
type finding struct {
	ctx   context.Context
	apply func(*model)
}

func newLab(parent context.Context) *lab {
	l := &lab{parent: parent}
	l.ctx, l.callOff = context.WithCancel(parent)
	return l
}

// start returns the command that does some work, which must end soon after its context.
func (l *lab) start(work func(context.Context) func(*model)) tea.Cmd {
	ctx := l.ctx
	return func() tea.Msg {
		l.reading.RLock()
		defer l.reading.RUnlock()
		if ctx.Err() != nil {
			return nil
		}
		return finding{ctx, work(ctx)}
	}
}

// pause calls off all work, and makes a change once it has stopped.
func (l *lab) pause(change func()) {
	l.callOff()
	l.reading.Lock()
	defer l.reading.Unlock()
	change()
	l.ctx, l.callOff = context.WithCancel(l.parent)
}
