package wordlists

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// The skew of requests: what it is unless given, and the most that it can be.
const (
	UsualSkew = 1
	MaxSkew   = 4
)

// A Popularity gives the key of rank r, from 1, a chance in proportion to
// r^-skew. That is Zipf's law, which words and web pages roughly follow.
type Popularity struct {
	upTo  []float64 // the chance of each rank or a better one
	start []uint32  // where to begin the search, for each of as many equal stretches of chance
}

// NewPopularity ranks so many keys.
func NewPopularity(keys uint64, skew float64) *Popularity {
	p := &Popularity{make([]float64, keys), make([]uint32, keys)}
	total := 0.0
	for i := range p.upTo {
		total += math.Pow(float64(i+1), -skew)
		p.upTo[i] = total
	}
	stretch := 0
	for i := range p.upTo {
		p.upTo[i] /= total
		for ; stretch < len(p.start) && float64(stretch) < p.upTo[i]*float64(keys); stretch++ {
			p.start[stretch] = uint32(i)
		}
	}
	return p
}

// Request returns which key, from 0, a request of some stream is for.
func (p *Popularity) Request(stream, number uint64) uint64 {
	luck := float64(Mix(Mix(stream)+number)>>11) / (1 << 53)
	key := p.start[min(len(p.start)-1, int(luck*float64(len(p.start))))]
	for p.upTo[key] <= luck {
		key++
	}
	return uint64(key)
}

// requests is an endless stream of requests for the keys of a list, which are
// ranked in its order.
type requests struct {
	ranked     [][]byte
	popularity *Popularity
	stream     uint64
}

func (*requests) Len() uint64 { return Endless }

func (r *requests) Fill(into *Chunk, from uint64, count int) {
	into.reset()
	into.Keys = slices.Grow(into.Keys, count)
	for number := range uint64(count) {
		into.Keys = append(into.Keys, r.ranked[r.popularity.Request(r.stream, from+number)])
	}
}

// Requests is a stream of requests for some keys, the most wanted first.
func Requests(ranked [][]byte, popularity *Popularity, stream uint64) Sequence {
	return &requests{ranked, popularity, stream}
}

func zipf(seed uint64, skewText string) (Sequence, error) {
	skew, err := float64(UsualSkew), error(nil)
	if skewText != "" {
		skew, err = strconv.ParseFloat(skewText, 64)
	}
	if err != nil || !(skew >= 0 && skew <= MaxSkew) {
		return nil, fmt.Errorf("the skew in @zipf[%.20s] must be a number from 0 to %d, as in @zipf[1.1]:1000", skewText, MaxSkew)
	}
	words := english(seed)
	var all Chunk
	words.Fill(&all, 0, int(words.Len()))
	return Requests(all.Keys, NewPopularity(words.Len(), skew), seed), nil
}
