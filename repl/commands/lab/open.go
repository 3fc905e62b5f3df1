package lab

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"bloomlab/repl/shell"
	"bloomlab/repl/terminal"
)

var Open = &shell.Command{
	Name:       "open",
	Summary:    "show the last picture in the system's viewer",
	Examples:   []string{"sweep k=1..12", "open"},
	KeepsLast:  true,
	Unrecorded: true,
	Run:        runOpen,
}

func runOpen(c *shell.Call) (shell.Result, error) {
	if c.IsRehearsal() {
		return nil, nil
	}
	if c.LastPicture == "" {
		return nil, shell.Try(errors.New("no picture has been written to a file yet"), "sweep k=1..12")
	}
	// An absolute path cannot be taken for an option or an address.
	path, err := filepath.Abs(shell.Expand(c.LastPicture))
	if err != nil {
		return nil, err
	}
	viewer := exec.Command("xdg-open", path)
	switch runtime.GOOS {
	case "darwin":
		viewer = exec.Command("open", path)
	case "windows":
		viewer = exec.Command("rundll32", "url.dll,FileProtocolHandler", path)
	}
	if err := terminal.StartDetached(viewer); err != nil {
		return nil, fmt.Errorf("cannot start %s, the system's viewer; the picture is %s", viewer.Args[0], path)
	}
	// A viewer that fails does so at once; one that works may stay open.
	ended := make(chan error, 1)
	go func() { ended <- viewer.Wait() }()
	select {
	case err = <-ended:
	case <-time.After(300 * time.Millisecond):
	}
	if err != nil {
		return nil, fmt.Errorf("%s could not show it (%w); the picture is %s", viewer.Args[0], err, path)
	}
	return shell.Message{Message: "opened " + c.LastPicture}, nil
}
