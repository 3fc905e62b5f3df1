package course

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"bloomlab/repl/shell"
	"bloomlab/repl/syntax"
	"bloomlab/repl/view"
	"bloomlab/wordlists"
)

// A sheet is one student's file of answers, and then its marks.
type sheet struct {
	Student  string       `json:"student"`
	File     string       `json:"file"`
	Points   shell.Number `json:"points"` // null if it was not marked
	Of       float64      `json:"of"`
	Answers  []mark       `json:"answers"`
	Problems []string     `json:"problems"`

	given    map[string][]string // by the question's name; several if the answers differ
	awaited  string              // a question that the last line named, and did not answer
	unmarked bool
}

const (
	maxSheets     = 10_000
	maxSheetBytes = 1 << 20
	maxAnswer     = 4096 // bytes
	maxProblems   = 5    // that are named for one file
)

// findSheets lists the files named, and those within the folders named. It
// passes over hidden files, and the key and the marks if they lie among them.
func findSheets(paths []string, others ...string) (sheets []*sheet, err error) {
	seen := map[string]bool{}
	for _, path := range others {
		whole, _ := filepath.Abs(shell.Expand(path))
		seen[whole] = true
	}
	visit := func(path string, entry fs.DirEntry, err error) error {
		whole, _ := filepath.Abs(path)
		name := filepath.Base(path)
		hidden := name[0] == '.' && name != "." && name != ".." || name == "__MACOSX"
		switch {
		case err != nil:
			return err
		case hidden && entry.IsDir() && !strings.HasSuffix(path, "/"):
			return fs.SkipDir
		case hidden || entry.IsDir() || seen[whole]:
			return nil
		case len(sheets) == maxSheets:
			return fmt.Errorf("there are more than %d answer files, which is the limit", maxSheets)
		}
		seen[whole] = true
		sheets = append(sheets, &sheet{Student: strings.TrimSuffix(name, filepath.Ext(name)), File: path, Problems: []string{}})
		return nil
	}
	for _, path := range paths {
		path = shell.Expand(path)
		info, err := os.Stat(path)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
		}
		if info.IsDir() {
			path = strings.TrimSuffix(path, "/") + "/" // follows a link to a folder
		}
		if err := filepath.WalkDir(path, visit); err != nil {
			return nil, err
		}
	}
	return sheets, nil
}

func (s *sheet) problem(text string) {
	if len(s.Problems) < maxProblems {
		s.Problems = append(s.Problems, text)
	} else if len(s.Problems) == maxProblems {
		s.Problems = append(s.Problems, "and more")
	}
}

// read takes in the answers. What is wrong with the file is the sheet's problem alone.
func (s *sheet) read(c *shell.Call, names []string) {
	s.given = map[string][]string{}
	// A link could lead to the key, and opening a pipe could wait for ever.
	switch info, err := os.Lstat(s.File); {
	case err != nil || !info.Mode().IsRegular():
		s.problem("it is not an ordinary file")
	case info.Size() > maxSheetBytes:
		s.problem("it is larger than the limit of 1 MiB")
	default:
		if err := s.readLines(c, names); err != nil {
			s.Problems = append(s.Problems[:min(len(s.Problems), 1)], err.Error())
		} else if len(s.given) == 0 && len(s.Problems) > 1 {
			s.Problems = []string{"it has no answers, which are lines such as " + names[0] + " = 42"}
		}
	}
}

func (s *sheet) readLines(c *shell.Call, names []string) error {
	// Raw, so that one badly encoded line does not cost the others.
	reading := c.ClaimSource("")
	reading.Raw = true
	path := s.File
	if filepath.Dir(path) == "." {
		path = "./" + path // not a built-in source
	}
	reader, err := wordlists.Source{Name: path}.Open(c.Ctx, reading)
	if err != nil {
		return err
	}
	defer reader.Close()
	var chunk wordlists.Chunk
	for size := 0; err == nil; {
		err = reader.Read(&chunk)
		for _, line := range chunk.Keys {
			size += len(line) + 1
			if size > maxSheetBytes {
				return errors.New("it unpacks to more than the limit of 1 MiB")
			}
			s.take(norm.NFC.String(strings.ToValidUTF8(string(line), "\ufffd")), names)
		}
	}
	if err == io.EOF {
		return nil
	}
	return err
}

// An answer's line has a name, perhaps marked up, then a separator, then the answer.
var answerLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^[-*>(\s]*(?:(?:question|answer|q) +)?([\pL\d_]+(?:[.-][\pL\d]+)*)[*)]*\s*(?:[=:]+|\.\s|\.$|\s|$)\**\s*(.*)$`)
})

// isWrapping reports whether a line is blank, or is what a Markdown handout puts around its answers.
func isWrapping(line string) bool {
	opens := func(start string) bool { return strings.HasPrefix(line, start) }
	return strings.Trim(line, " `") == "" || line == "```text" || opens(madeWith) || opens("<!--")
}

func (s *sheet) take(line string, names []string) {
	name, answer := s.awaited, strings.TrimSpace(syntax.Fold(line))
	s.awaited = ""
	if answer == sheetAdvice { // the whole handout was handed in, and all so far was its text
		s.given, s.Problems = map[string][]string{}, []string{}
		return
	}
	if _, isComment := syntax.Comment(line); isComment || isWrapping(answer) {
		return
	}
	found := answerLine().FindStringSubmatch(strings.TrimSpace(strings.ReplaceAll(syntax.Fold(line), "\u00a0", " ")))
	at := -1
	if found != nil && len(line) <= maxAnswer {
		at = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, found[1]) })
		if at < 0 { // "1." answers q1
			at = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, "q"+found[1]) })
		}
	}
	if at >= 0 {
		name, answer = names[at], found[2]
		s.awaited = view.When(answer == "", name)
	} else if name == "" || len(line) > maxAnswer {
		s.problem(fmt.Sprintf("%.40q answers no question", line))
		return
	}
	answer, _, _ = strings.Cut(answer, " # ")
	answer = strings.TrimSpace(answer)
	if answer != "" && !slices.Contains(s.given[name], answer) && len(s.given[name]) < 2 {
		s.given[name] = append(s.given[name], answer)
	}
}

// answer returns what the sheet says to a question. Two different answers are none.
func (s *sheet) answer(name string) (string, error) {
	given := s.given[name]
	if len(given) > 1 {
		return "", fmt.Errorf("it is given twice, as %.30q and %.30q", given[0], given[1])
	}
	return strings.Join(given, ""), nil
}
