//go:build unix

package terminal

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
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
		// A shell's kill command also resumes the job. Give its signal time to end the
		// program, before awaitForeground pauses it again.
		time.Sleep(50 * time.Millisecond)
	case <-time.After(250 * time.Millisecond): // the system ignores the stop if no shell could resume us
	}
}

// lock waits for sole use of file, which lasts until it is closed.
func lock(file *os.File) {
	unix.Flock(int(file.Fd()), unix.LOCK_EX)
}

// ClosedPipe reports whether a write failed because its reader has gone.
func ClosedPipe(err error) bool { return errors.Is(err, unix.EPIPE) }

// StartDetached starts cmd apart from the terminal, so that neither Ctrl-C nor
// closing the window reaches it.
func StartDetached(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd.Start()
}
