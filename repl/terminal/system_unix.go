//go:build unix

package terminal

import (
	"errors"
	"os"
	"os/signal"
	"time"

	"golang.org/x/sys/unix"
)

// enableEscapes has nothing to do: Unix terminals always obey escape sequences.
func enableEscapes() bool { return true }

// suspend stops this job, as Ctrl-Z does in normal mode, and returns when it resumes.
func suspend() {
	resumed := make(chan os.Signal, 1)
	signal.Notify(resumed, unix.SIGCONT)
	defer signal.Stop(resumed)
	unix.Kill(0, unix.SIGTSTP)
	select {
	case <-resumed:
		// A shell's kill resumes the job too. Let its signal act before the terminal stops us again.
		time.Sleep(50 * time.Millisecond)
	case <-time.After(250 * time.Millisecond): // with no shell to resume it, a job is not stopped
	}
}

// lock waits for sole use of file, which lasts until it is closed.
func lock(file *os.File) {
	unix.Flock(int(file.Fd()), unix.LOCK_EX)
}

// ClosedPipe reports whether a write failed because its reader has gone.
func ClosedPipe(err error) bool { return errors.Is(err, unix.EPIPE) }
