package repl

import (
	"os"
	"testing"

	"bloomlab/repl/shell"
)

func TestPrintingNewKeysStopsWhenTheReaderHasGone(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	reader.Close()
	defer writer.Close()
	s, screen := sitting(t, func(o *shell.Options) { o.Stdout, o.Terminal, o.Quiet = writer, false, true })
	if err := s.RunText(t.Context(), "new f n=1e5\nadd @ints:1e5 --print new\nassert read < 1e5"); err != nil {
		t.Error(screen)
	}
}
