//go:build unix

package terminal

import (
	"os/exec"
	"syscall"
)

// StartDetached starts cmd apart from the terminal, so that neither Ctrl-C nor
// closing the window reaches it.
func StartDetached(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd.Start()
}
