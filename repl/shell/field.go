package shell

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"bloomlab/repl/view"
)

// Field follows a path, such as results.0.verdict, through a result's fields as
// Session.Last gives them. In a list, -1 is the last item and length is their
// number. A field that is null comes back as nil.
func Field(fields any, path string) (any, error) {
	value := fields
	for name := range strings.SplitSeq(strings.ToLower(path), ".") {
		next, known, found := step(value, name)
		if !found {
			return nil, fmt.Errorf("the last result has no field %s%s", path, hintFields(name, known))
		}
		value = next
	}
	return value, nil
}

// step goes down one level, or says what there is at this one.
func step(value any, name string) (next any, known []string, found bool) {
	switch value := value.(type) {
	case map[string]any:
		next, found = value[name]
		if !found {
			known = slices.Sorted(maps.Keys(value))
		}
	case []any:
		i, err := strconv.Atoi(name)
		switch {
		case name == "length":
			return float64(len(value)), nil, true
		case err == nil && i >= -len(value) && i < len(value):
			return value[(i+len(value))%len(value)], nil, true
		}
		known = []string{"length", view.Plural(uint64(len(value)), "item") + " numbered from 0"}
	}
	return next, known, found
}

func hintFields(name string, known []string) string {
	if guess := Nearest(name, known); guess != "" {
		return "; did you mean " + guess + "?"
	}
	return view.When(known != nil, "; it has "+view.List(known, "and"))
}
