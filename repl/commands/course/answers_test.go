package course

import (
	"math"
	"strings"
	"testing"
)

func TestAnswersAreReadAsAPersonWould(t *testing.T) {
	number := func(value, within float64) solution {
		return solution{question: &question{within: within}, number: value}
	}
	word := func(text string) solution { return solution{&question{}, []string{text}, false, math.NaN()} }
	list := func(field, items string) solution {
		return solution{&question{Field: field}, strings.Fields(items), true, math.NaN()}
	}
	for _, c := range []struct {
		right       solution
		good, wrong string
	}{
		{number(0.093806, -1), "9.4%|0.094|.094|9.38 %|9,4%|0,094|≈ 0.0938|fpr = 9.4 percent|9.4×10^-2|９．４％|0.094.", "9%|0.09|9.3%|9.40%|9.4|0.0939|9.4% or 9.3%|NaN|"},
		{number(0.093806, 0.03), "9.18%|9.6%|1 in 10.7|3/32", "9%|9.7%"},
		{number(0.5, -1), "0.5|1/2|50%", "0.4|1"},
		{number(9592957, -1), "9,592,957|9 592 957 bits|m=9592957", "9.6M|9592958|9.6e6"},
		{word("false_positive"), "False Positive|a false-positive|假阳性", "present|false|false negative"},
		{word("absent"), "definitely not present|ABSENT", "present"},
		{word("true"), "yes|True", "no"},
		{word("01011110"), "01011110|0101 1110|0,1,0,1,1,1,1,0", "1011110|01011111"},
		{word("1,12,0"), "1, 12, 0", "11,2,0"},
		{list("positions", "3 2 3"), "2 3 3|{3, 2}|bits 2 and 3|3、2", "2|2 3 4|2 2 3|23"},
		{list("cells", "0 1 1"), "0 1 1|011", "1 1 0|0 1"},
		{list("victims", ""), "none|[]", "cow|"},
	} {
		for want, answers := range map[bool]string{true: c.good, false: c.wrong} {
			for answer := range strings.SplitSeq(answers, "|") {
				if m := c.right.judge(answer); m.Correct != want {
					t.Errorf("%q for %v: %+v", answer, c.right, m)
				}
			}
		}
	}
}

func FuzzSheet(f *testing.F) {
	f.Add(`Q1: m=8,400, k = 6`)
	f.Add(`- **1.** hash="x, 2x" k=1..2`)
	f.Fuzz(func(t *testing.T, line string) {
		s := &sheet{given: map[string][]string{}}
		s.take(line, []string{"q1"})
		given, _ := s.answer("q1")
		q := &question{Choose: []string{"m", "k"}}
		solution{question: q, number: 0.5}.judge(given)
		values, _ := q.readChoice(given)
		for _, value := range values {
			if !value.Quoted() || len(value.Items()) != 1 {
				t.Errorf("%q gives the value %s", line, value)
			}
		}
	})
}
