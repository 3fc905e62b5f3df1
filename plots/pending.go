package plots

import (
	"errors"
	"io"
)

var errPending = errors.New("pictures are not drawn yet")

func (c Chart) Render(w io.Writer, o Options) error   { return errPending }
func (d Diagram) Render(w io.Writer, o Options) error { return errPending }
func (d Density) Render(w io.Writer, o Options) error { return errPending }
func (p Panels) Render(w io.Writer, o Options) error  { return errPending }
func (c Chart) Text(width int, ascii bool) string     { return "" }
