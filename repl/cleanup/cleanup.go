// Package cleanup undoes a change, such as a temporary file or a terminal's raw
// mode, when a signal ends the program. Deferred calls do not run then.
//
// The signals are caught only while there is something to undo. At any other
// time they end the program at once, whatever it is doing or waiting for.
package cleanup

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

// Ctrl-C is not among these: it ends a command, which then tidies up by itself.
var fatalSignals = []os.Signal{syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}

// patience keeps an undo that is stuck from keeping the program alive.
const patience = 2 * time.Second

// Guard makes a change. If that succeeds, then until release is called a fatal
// signal runs undo, on another goroutine, before it ends the program.
func Guard(change func() error, undo func()) (release func(), err error) {
	caught := make(chan os.Signal, 1)
	for _, fatal := range fatalSignals {
		if !signal.Ignored(fatal) { // as SIGHUP is under nohup
			signal.Notify(caught, fatal)
		}
	}
	err = change() // a signal that comes meanwhile waits in the channel
	if err != nil {
		undo = func() {}
	}

	released := make(chan struct{})
	go func() {
		if fatal, ok := <-caught; ok {
			undoAndEnd(undo, fatal, caught)
		}
		close(released)
	}()
	release = func() {
		signal.Stop(caught)
		close(caught)
		<-released
	}
	if err != nil {
		release()
		return nil, err
	}
	return release, nil
}

// undoAndEnd never returns. It sends the signal again, so that the parent
// process sees what ended this one. While another Guard is still at work, that
// one catches it: the last to finish ends the program.
func undoAndEnd(undo func(), fatal os.Signal, caught chan os.Signal) {
	exit := func() { os.Exit(128 + int(fatal.(syscall.Signal))) } // the status that a shell would show
	time.AfterFunc(patience, exit)
	undo()
	signal.Stop(caught)
	self, err := os.FindProcess(os.Getpid())
	if err != nil || self.Signal(fatal) != nil { // Windows cannot send it
		exit()
	}
	select {}
}
