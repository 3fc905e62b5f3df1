package repl

import (
	"errors"
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"

	"bloomlab/engine"
	"bloomlab/repl/view"
	"bloomlab/repl/workspace"
)

// A hinted error carries commands to type instead.
type hinted struct {
	error
	try []string
}

func (h hinted) Unwrap() error { return h.error }

func try(err error, commands ...string) error { return hinted{err, commands} }

func suggestions(err error) []string {
	h, _ := errors.AsType[hinted](err)
	return h.try
}

// Nearest returns the choice that a word is probably a slip for, or "".
func Nearest(word string, choices []string) string {
	const longestWorthComparing = 64
	if word = strings.ToLower(word); word == "" || len(word) > longestWorthComparing {
		return ""
	}
	best, least := "", min(2, (len([]rune(word))+1)/2)+1
	for _, choice := range choices {
		lower := strings.ToLower(choice)
		distance := levenshtein.ComputeDistance(word, lower)
		if len(word) >= 3 && strings.HasPrefix(lower, word) || len(lower) >= 3 && strings.HasPrefix(word, lower) {
			distance = min(distance, 2)
		}
		if distance < least && distance < len([]rune(word)) || distance == 0 {
			best, least = choice, distance
		}
	}
	return best
}

// unknown is the error for a word that is none of the choices.
func unknown(what, word string, choices []string) error {
	const listable = 20
	text := fmt.Sprintf("there is no %s %.60q", what, word)
	switch guess := Nearest(word, choices); {
	case guess != "":
		text += "; did you mean " + guess + "?"
	case len(choices) > 0 && len(choices) <= listable:
		text += "; choose from " + view.List(choices, "and")
	}
	return errors.New(text)
}

// need returns the filter as one that has an ability, or an error that names
// the kinds that have it.
func need[Ability engine.Filter](f *workspace.Filter, action string) (Ability, error) {
	able, ok := f.Filter.(Ability)
	if ok {
		return able, nil
	}
	kind, others := f.Design().KindInfo(), engine.KindNames(engine.Can[Ability])
	if kind.Lacking != "" {
		action += ": " + kind.Lacking
	}
	err := fmt.Errorf("%s cannot %s (%s can)", Noun(kind), action, view.List(others, "and"))
	return able, try(err, likeIt(f, engine.FindKind(others[0])))
}

// likeIt is the command for a filter of another kind and about the same size.
func likeIt(f *workspace.Filter, kind *engine.Kind) string {
	d, command := f.Design(), "new "+quoteName(f.Name)+" "+kind.Name
	names := []string{"m", "k"}
	if d.FPR != 0 || d.K == 0 {
		names = []string{"n", "fpr"}
	}
	for _, name := range names {
		if value := d.Get(name); value != 0 && kind.Takes(name) {
			command += " " + name + "=" + engine.FormatNumber(value)
		}
	}
	return command
}
