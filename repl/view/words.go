package view

import "strings"

// List joins words as in "a, b or c".
func List(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// When returns the text if a condition holds, and otherwise "".
func When(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
