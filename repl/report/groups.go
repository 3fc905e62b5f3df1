package report

import (
	"cmp"
	"slices"
	"strings"

	"bloomlab/plots"
)

// fileSetting tells the layers of an overlay apart, as a swept setting would.
const fileSetting = "file"

// seriesSettings are those that tell the series apart.
func (r Report) seriesSettings() []string { return without(r.Swept, r.X) }

// traits are a series' values of those settings. A kind may lack some.
type traits map[string]string

// traits reads them from the series' names, such as "blocked, m=1000". The
// points' own settings would not do: each kind rounds m in its own way.
func (r Report) traits() (all []traits) {
	for _, series := range r.Series() {
		t, rest := traits{}, series.Name+", "
		for _, file := range r.files {
			if after, found := strings.CutPrefix(series.Name+", ", file+", "); found {
				t[fileSetting], rest = file, after
			}
		}
		last := "kind" // the only value that is written without its name
		for _, part := range strings.Split(strings.TrimSuffix(rest, ", "), ", ") {
			name, value, _ := strings.Cut(part, "=")
			if slices.Contains(r.Swept, name) {
				t[name], last = value, name
			} else if part != "" {
				t[last] = strings.TrimPrefix(t[last]+", "+part, ", ") // a value may hold a comma
			}
		}
		all = append(all, t)
	}
	return all
}

// describe writes the values of some settings. One alone needs no name, which a heading gives.
func (t traits) describe(names []string) string {
	if len(names) == 1 {
		return cmp.Or(t[names[0]], "no "+names[0])
	}
	var parts []string
	for _, name := range names {
		if t[name] != "" {
			parts = append(parts, t.named(name))
		}
	}
	return strings.Join(parts, ", ")
}

func (t traits) named(name string) string {
	if name == "kind" || name == fileSetting || t[name] == "" {
		return t.describe([]string{name})
	}
	return name + "=" + t[name]
}

// countValues counts the different values that some settings take together.
func countValues(all []traits, names ...string) int {
	seen := map[string]bool{}
	for _, t := range all {
		seen[t.describe(names)] = true
	}
	return len(seen)
}

func without(names []string, name string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(other string) bool { return other == name })
}

// group gives one setting the panels, another the shapes, and the rest the colours.
func (r Report) group(chart *plots.Chart) {
	all, panels := r.traits(), r.Picture.Panels
	coloured := without(r.seriesSettings(), panels)
	shaped := r.shapeSetting(all, coloured)
	if panels == "" && shaped == "" {
		return
	}
	coloured = without(coloured, shaped)
	if len(coloured) == 1 {
		chart.ColourLabel = r.settingWords(coloured[0])
	}
	chart.ShapeLabel = r.settingWords(shaped)
	for i, t := range all {
		group := &chart.Series[i].Group
		group.Colour, group.Shape = t.describe(coloured), t[shaped]
		if panels != "" {
			group.Panel = t.named(panels)
		}
	}
}

// shapeSetting picks the one of several settings that the markers' shapes follow, or "" if none will do.
func (r Report) shapeSetting(all []traits, names []string) string {
	if len(names) < 2 {
		return ""
	}
	choices := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		someLackIt := slices.ContainsFunc(all, func(t traits) bool { return t[name] == "" })
		colours := countValues(all, without(names, name)...)
		return someLackIt || countValues(all, name) > plots.MostShapes || colours > plots.MostColours
	})
	// Where kinds have different settings, a few series are clearer listed one by one.
	if len(choices) < 2 && len(all) <= plots.MostColours || len(choices) == 0 {
		return ""
	}
	byCount := func(a, b string) int { return countValues(all, a) - countValues(all, b) }
	// With one of these in the shapes, each colour has a single line of theory.
	for _, name := range append(slices.Clone(outsideTheory), fileSetting) {
		if slices.Contains(choices, name) {
			return name
		}
	}
	if r.Picture.Style == plots.Paper {
		return slices.MaxFunc(choices, byCount) // few shades of grey can be told apart
	}
	return slices.MinFunc(choices, byCount)
}
