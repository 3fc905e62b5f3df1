package repl

import (
	"errors"
	"io"
	"math"
	"sync/atomic"

	"bloomlab/engine"
	"bloomlab/experiments"
	"bloomlab/repl/view"
	"bloomlab/repl/workspace"
	"bloomlab/wordlists"
)

var (
	keysArg  = Arg{Name: "KEY", Repeats: true, Choices: atSources}
	eachFlag = Option{Name: "each", Summary: "a line for every key of a source, not a summary"}
)

// maxListed bounds the keys that one result lists, since it is held in memory.
const maxListed = 1_000_000

// A keyTask is one key command at work on one filter.
type keyTask interface {
	// take handles a batch, and lists its keys in the result if each is set.
	// It can end the command early by returning io.EOF.
	take(keys *engine.Batch, each bool) error
	finish() Result
}

// A feed is some typed keys, or a source that is open.
type feed struct {
	typed  []string
	reader wordlists.Reader
}

// runKeys hands the command's keys to a task for each target. Whatever can be
// found wrong beforehand is, so that then no filter changes.
func (c *call) runKeys(start func(*workspace.Filter) (keyTask, error)) (Result, error) {
	targets, err := c.targets()
	if err != nil {
		return nil, err
	}
	feeds, err := c.openFeeds(targets)
	defer closeFeeds(feeds)
	if err != nil {
		return nil, err
	}
	tasks := make([]keyTask, len(targets))
	for i, f := range targets {
		if tasks[i], err = start(f); err != nil {
			return nil, err
		}
	}

	listed := 0
	take := func(keys *engine.Batch, each bool) error {
		if each {
			if listed += keys.Len(); listed > maxListed {
				return errors.New("--each lists at most a million keys: take a range, or use check --print")
			}
		}
		for i, task := range tasks {
			if err := takeHashable(task, targets[i], keys, each); err != nil {
				return err
			}
		}
		return nil
	}
	for i := 0; i < len(feeds) && err == nil; i++ {
		err = c.pour(feeds[i], targets[0].Design().Seed, take)
	}
	if err == io.EOF {
		err = nil
	}
	results := several{}
	for i, task := range tasks {
		results.names, results.results = append(results.names, targets[i].Name), append(results.results, task.finish())
	}
	return results.simplest(), err
}

// takeHashable stops at the first key that the filter's hash cannot take.
func takeHashable(task keyTask, f *workspace.Filter, keys *engine.Batch, each bool) error {
	count, refusal := f.Design().Family().Accepts(keys)
	keys.Limit(count)
	if err := task.take(keys, each); err != nil {
		return err
	}
	return refusal
}

func (c *call) pour(from feed, seed uint32, take func(keys *engine.Batch, each bool) error) error {
	if from.reader == nil {
		return take(engine.Keys(from.typed...), true)
	}
	var share atomic.Uint64
	share.Store(math.Float64bits(math.NaN()))
	if !c.has("print") || !c.options.Terminal {
		defer c.watch(func() float64 { return math.Float64frombits(share.Load()) })()
	}
	pump := experiments.Pump{
		Hash: true, Seed: seed, Serial: c.options.Threads == 1,
		Report: func(done float64) { share.Store(math.Float64bits(done)) },
	}
	var ended error // the pump takes io.EOF for the end of just this source
	each := c.has(eachFlag.Name)
	if err := pump.Run(c.ctx, from.reader, func(keys *engine.Batch) error {
		ended = take(keys, each)
		return ended
	}); err != nil {
		return err
	}
	return ended
}

func (c *call) openFeeds(targets []*workspace.Filter) (feeds []feed, err error) {
	for _, word := range c.args {
		if !word.IsSource() {
			if last := len(feeds) - 1; last >= 0 && feeds[last].reader == nil {
				feeds[last].typed = append(feeds[last].typed, word.Text())
			} else {
				feeds = append(feeds, feed{typed: []string{word.Text()}})
			}
			for _, f := range targets {
				if err := hashable(f, word.Text()); err != nil {
					return feeds, err
				}
			}
			continue
		}
		source, options, err := c.source(word)
		if err != nil {
			return feeds, err
		}
		reader, err := source.Open(options)
		if err != nil {
			return feeds, c.sourceError(source, err)
		}
		feeds = append(feeds, feed{reader: reader})
	}
	return feeds, nil
}

func hashable(f *workspace.Filter, key string) (err error) {
	if family := f.Design().Family(); family.FixedK() > 0 {
		_, err = family.Accepts(engine.Keys(key))
	}
	return err
}

func closeFeeds(feeds []feed) {
	for _, feed := range feeds {
		if feed.reader != nil {
			feed.reader.Close()
		}
	}
}

// several is the results of one command on several filters. Its JSON has the
// first one's fields, and all of them under "filters".
type several struct {
	names   []string
	results []Result
}

func (s several) simplest() Result {
	if len(s.results) == 1 {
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

// A sample is a count of keys, with the first few.
type sample struct {
	count uint64
	first []string
}

const sampleSize = 3

func (s *sample) note(key []byte) {
	if s.count++; len(s.first) < sampleSize {
		s.first = append(s.first, string(key))
	}
}

// noteAll is note for the first count keys of a batch.
func (s *sample) noteAll(keys *engine.Batch, count int) {
	for _, key := range keys.Keys()[:min(count, sampleSize-len(s.first))] {
		s.first = append(s.first, string(key))
	}
	s.count += uint64(count)
}

func (s sample) show(p *view.Page) string {
	shown := p.Keys(s.first, uint64(len(s.first)), sampleSize)
	if s.count > uint64(len(s.first)) {
		shown += ", " + p.Glyph("…", "...")
	}
	return shown
}

// positionsOf returns the cells of each key.
func positionsOf(f *workspace.Filter, keys *engine.Batch) [][]uint64 {
	positions := make([][]uint64, keys.Len())
	f.Locate(keys, func(key int, cells []uint64) { positions[key] = append([]uint64{}, cells...) })
	return positions
}
