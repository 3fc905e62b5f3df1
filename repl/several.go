package repl

import (
	"bloomlab/repl/view"
	"bloomlab/repl/workspace"
)

// several is the results of one command on several filters. Its JSON has the
// first one's fields, and all of them under "filters".
type several struct {
	names   []string
	results []Result
}

func (s *several) add(f *workspace.Filter, result Result) {
	if result != nil {
		s.names, s.results = append(s.names, f.Name), append(s.results, result)
	}
}

func (s several) simplest() Result {
	switch len(s.results) {
	case 0:
		return nil
	case 1:
		return s.results[0]
	}
	return s
}

func (s several) MarshalJSON() ([]byte, error) {
	return joinJSON(s.results[0], map[string][]Result{"filters": s.results})
}

func (s several) Text(p *view.Page) {
	for i, result := range s.results {
		p.Line(p.Paint(view.Strong, "in "+p.Key(s.names[i])+":"))
		result.Text(p)
	}
}

// eachTarget runs a command that only looks at a filter.
func (c *call) eachTarget(look func(*call, *workspace.Filter) (Result, error)) (Result, error) {
	targets, err := c.targets()
	var all several
	for i := 0; i < len(targets) && err == nil; i++ {
		var result Result
		result, err = look(c, targets[i])
		all.add(targets[i], result)
	}
	return all.simplest(), err
}
