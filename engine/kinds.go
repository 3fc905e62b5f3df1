package engine

import (
	"fmt"
	"slices"
	"strings"
)

// Kinds lists every kind of filter. A new kind is one file and one line here.
var Kinds = []*Kind{
	classicKind,
	countingKind,
	partitionedKind,
	scalableKind,
	blockedKind,
	cuckooKind,
	hllKind,
	exactKind,
}

// A Kind is everything that the rest of the program knows about one sort of
// filter: its settings, how to size and build it, and its theory.
type Kind struct {
	Name      string
	Summary   string
	About     string
	Lacking   string   // why it cannot do all that others can
	Example   []string // commands that show it off
	Cell      string   // what one cell is called
	Sizing    []string // which of n, fpr, m, k and bits it takes
	Own       []Setting
	AnyHash   bool // it can use any hash, not just the default
	KeepsKeys bool // it holds the keys themselves, so it is never saved
	ByRate    bool // sized by a target rate, unless told otherwise, in a sweep
	Theory    Theory

	sample Filter                              // a nil filter, to ask what it can do
	solve  func(d *Design) error               // fills in the settings not given
	bytes  func(d *Design, keys uint64) uint64 // once it holds so many keys
	build  func(d *Design) Filter
}

// FindKind returns the kind with that name, in any letter case, or nil.
func FindKind(name string) *Kind {
	for _, kind := range Kinds {
		if strings.EqualFold(kind.Name, name) {
			return kind
		}
	}
	return nil
}

// Can reports whether filters of a kind implement an interface, as in
// Can[Deleter](kind).
func Can[Ability Filter](kind *Kind) bool {
	_, able := kind.sample.(Ability)
	return able
}

// KindNames returns the names of the kinds that pass a test.
func KindNames(test func(*Kind) bool) []string {
	var names []string
	for _, kind := range Kinds {
		if test(kind) {
			names = append(names, kind.Name)
		}
	}
	return names
}

// Settings lists the numbers that this kind takes.
func (k *Kind) Settings() []Setting {
	shared := slices.DeleteFunc(slices.Clone(Settings), func(s Setting) bool { return !k.Takes(s.Name) })
	return append(shared, k.Own...)
}

// Takes reports whether this kind has a setting.
func (k *Kind) Takes(name string) bool {
	return name == "seed" || name == "hash" || slices.Contains(k.Sizing, name) ||
		slices.ContainsFunc(k.Own, func(s Setting) bool { return s.Name == name })
}

// AllSettings lists the shared settings and then each kind's own.
func AllSettings() []Setting {
	all := slices.Clone(Settings)
	for _, kind := range Kinds {
		all = append(all, kind.Own...)
	}
	return all
}

// Noun names one filter of the kind, as in "a classic filter".
func (k *Kind) Noun() string {
	if strings.ContainsAny(k.Name[:1], "aeiouh") {
		return fmt.Sprintf("an %s filter", k.Name)
	}
	return fmt.Sprintf("a %s filter", k.Name)
}

// List joins words as in "a, b or c".
func List(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
