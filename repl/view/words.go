package view

import (
	"fmt"
	"slices"
	"strings"
)

// List joins words as in "a, b or c".
func List(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// ListSome is List for the first few words, as in "a, b and 7 more".
func ListSome(words []string, most int) string {
	if len(words) > most {
		words = append(words[:most:most], fmt.Sprint(len(words)-most, " more"))
	}
	return List(words, "and")
}

// Join is strings.Join, leaving out empty parts.
func Join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), separator)
}

// Distinct leaves the repeats out of a list, and keeps its order.
func Distinct[T comparable](items []T) (distinct []T) {
	seen := map[T]bool{}
	for _, item := range items {
		if !seen[item] {
			distinct, seen[item] = append(distinct, item), true
		}
	}
	return distinct
}

// When returns the text if a condition holds, and otherwise "".
func When(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
