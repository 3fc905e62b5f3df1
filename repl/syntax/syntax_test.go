package syntax

import (
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestKeys(t *testing.T) {
	for line, want := range map[string][]string{
		`don't C:\keys.txt a=b #tag`:      {"don't", `C:\keys.txt`, "a=b", "#tag"},
		"a\u3000b\u00a0c\td # rest \"":    {"a", "b", "c", "d"},
		`"two words" '' "#" 'don't' 5"`:   {"two words", "", "#", "don't", `5"`},
		`“curly one” ‘and’ “mixed" „low“`: {"curly one", "and", "mixed", "low"},
		`"a, b" "c": d" k="x`:             {"a, b", `c": d`, `k="x`},
	} {
		words, err := Split(line, Keys)
		var got []string
		for _, word := range words {
			got = append(got, word.Text())
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %q, %v", line, got, err)
		}
	}
	if _, err := Split(`'tis open`, Keys); err == nil {
		t.Error("an open quote is no error")
	}
}

func TestSettings(t *testing.T) {
	for line, want := range map[string]string{
		"demo K = 3 m= 4 n =5":             "demo k[3] m[4] n[5]",
		"m=128, 256 ,512 k=1 .. 3":         "m[128|256|512] k[1..3]",
		"n=10, fpr = 1 %":                  "n[10] fpr[1%]",
		"Ｋ＝３，４":                            "k[３|４]",
		`hash=sum,"x, x/10" title=“a = b”`: "hash[sum|x, x/10] title[a = b]",
		`keys=@"a b.csv"[c, d]:5,english`:  `keys[@"a b.csv"[c, d]:5|english]`,
		"k= m=3":                           "k[] m[3]",
	} {
		words, err := Split(line, Settings)
		var got []string
		for _, word := range JoinSettings(words) {
			name, value, isSetting := word.Setting()
			if isSetting {
				var items []string
				for _, item := range value.Items() {
					items = append(items, item.Text())
				}
				name += "[" + strings.Join(items, "|") + "]"
			}
			got = append(got, name)
		}
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s: %q, %v", line, got, err)
		}
	}
}

func TestSources(t *testing.T) {
	for word, want := range map[Word]Source{
		"@english":                  {Name: "english"},
		"random:1e6":                {Name: "random", First: 1, Last: 1e6},
		`@C:\keys.txt:1k..2k`:       {Name: `C:\keys.txt`, First: 1000, Last: 2000},
		`@C:\keys.txt`:              {Name: `C:\keys.txt`},
		`@"a:1 [b].csv"[E mail]:10`: {Name: "a:1 [b].csv", Column: "E mail", First: 1, Last: 10},
		"＠用户.csv【邮箱】：１０":            {Name: "用户.csv", Column: "邮箱", First: 1, Last: 10},
		"@t.csv[a:1]":               {Name: "t.csv", Column: "a:1"},
		"@-:5":                      {Name: "-", First: 1, Last: 5},
	} {
		if got, err := word.Source(); err != nil || got != want {
			t.Errorf("%s: %+v, %v", word, got, err)
		}
	}
	for _, word := range []Word{"@", "@a:0", "@a:5..2", "@a:1.5", "@a:1,000", "@a:", "@a:1m", "@a:1e30"} {
		if got, err := word.Source(); err == nil {
			t.Errorf("%s: %+v", word, got)
		}
	}
}

func TestNumbers(t *testing.T) {
	for text, want := range map[string][]float64{
		"1000000,1_000_000,1e6,1M,1000k": {1e6, 1e6, 1e6, 1e6, 1e6},
		"2^20,1.1k,１２":                   {1 << 20, 1100, 12},
		"0.007,0.7%,7e-3,7/1000":         {0.007, 0.007, 0.007, 0.007},
		"1..3,8":                         {1, 2, 3, 8},
		"2..7:2":                         {2, 4, 6},
		"3..1":                           {3, 2, 1},
		"1e3..1e6:x10":                   {1e3, 1e4, 1e5, 1e6},
		"10%..1e-3:x10":                  {0.1, 0.01, 0.001},
		"0..30%:10%":                     {0, 0.1, 0.2, 0.3},
		"1e-15..1e-13:x10":               {1e-15, 1e-14, 1e-13},
	} {
		if got, err := Numbers(text, 100); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"1m": "capital M", "1,000": "1000 or 1_000", "0,01": "0.01", "nan": "not a number", "inf": "not a number", "0x10": "not a number",
		"1/0": "not a number", "1..1e9": "limit of 100", "1..5:0": "above 0", "0..5:x2": "above 0", "1...5": "two dots",
		"0.1..0.5": "needs a step", "1..1e999": "limit", "": "not a number",
	} {
		if _, err := Numbers(text, 100); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
	for text, want := range map[string]uint64{"4GiB": 4 << 30, "512m": 512 << 20, "2 GB": 2e9, "1e6": 1e6, "lots": 0, "0": 0} {
		if got, _ := Size(text); got != want {
			t.Errorf("%s: %d", text, got)
		}
	}
}

func FuzzLine(f *testing.F) {
	for _, seed := range []string{`! add "a b" @"c"[d]:1..2 --in=x,y # z`, `sweep k = 1, 2 hash=“x, x”`, `＠［`, `a="`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if !utf8.ValidString(line) {
			return // Exec refuses it
		}
		_, _, rest := Command(line)
		Prose(rest)
		for _, mode := range []Mode{Keys, Settings} {
			words, _ := Split(rest, mode)
			for _, word := range append(words, JoinSettings(words)...) {
				word.Flag()
				_, value, _ := word.Setting()
				for _, item := range value.Items() {
					item.Text()
				}
				if s, err := word.Source(); err == nil && (s.Name == "" || s.First > s.Last) {
					t.Fatalf("%+v", s)
				}
			}
		}
		if !strings.ContainsAny(line, `"“”'’`) {
			words, err := Split(Quote(line), Keys)
			if err != nil || len(words) != 1 || words[0].Text() != line || words[0].IsSource() {
				t.Fatalf("%s reads back as %q, %v", Quote(line), words, err)
			}
		}
	})
}

func FuzzNumbers(f *testing.F) {
	for _, seed := range []string{"1e3..1e6:x10", "2^-3/4%", "1,2..9:3", "1e999..1e999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		Size(text)
		values, err := Numbers(text, 100)
		if err == nil && (len(values) == 0 || len(values) > 100 || slices.ContainsFunc(values, math.IsNaN)) {
			t.Fatal(values)
		}
	})
}
