package repl

import (
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"bloomlab/plots"
	"bloomlab/repl/seal"
	"bloomlab/repl/terminal"
	"bloomlab/repl/view"
)

var pictureFiles = map[plots.Format]seal.Format{plots.PNG: seal.PNG, plots.SVG: seal.Markup}

func extension(path string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
}

func pictureFile(path string) (ownership, error) {
	format, ok := pictureFiles[plots.Format(extension(path))]
	if !ok {
		return nil, fmt.Errorf("a picture's name ends in .png or .svg, and %s does not", path)
	}
	return format.Intact, nil
}

func (c *call) writePicture(path string, draw func(io.Writer, plots.Format) error) error {
	if _, err := pictureFile(path); err != nil {
		return err
	}
	format := plots.Format(extension(path))
	if err := c.writeSealed(path, pictureFiles[format], func(w io.Writer) error { return draw(w, format) }); err != nil {
		return err
	}
	c.lastPicture = path
	return nil
}

func wrote(p *view.Page, files []string) {
	if len(files) > 0 {
		p.Prose("wrote " + view.Safe(view.List(files, "and")))
	}
}

var openCommand = &Command{
	Name:       "open",
	Summary:    "show the last picture in the system's viewer",
	Examples:   []string{"sweep k=1..12", "open"},
	KeepsLast:  true,
	Unrecorded: true,
	run:        runOpen,
}

func runOpen(c *call) (Result, error) {
	if c.lastPicture == "" {
		return nil, try(errors.New("no picture has been drawn yet"), "sweep k=1..12")
	}
	// An absolute path cannot be taken for an option or an address.
	path, err := filepath.Abs(expand(c.lastPicture))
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
	return message{"opened " + c.lastPicture}, nil
}
