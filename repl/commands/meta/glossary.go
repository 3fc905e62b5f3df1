package meta

import (
	"slices"

	"bloomlab/repl/options"
)

// synonyms lead other words to a topic of help.
var synonyms = map[string]string{
	"licenses": "licences", "license": "licences",
	"ground-truth": "truth", "bloom-filter": "bloom", "filter": "bloom", "hyperloglog": "hll",
	"keys": "sources", "key": "sources", "files": "sources", "csv": "sources", "rate": "fpr", "y": "metrics",
	"false-positive-rate": "fpr", "quotes": "syntax", "comments": "syntax", "!": "scripts", "json": "scripts",
	"like":   "systems",
	"ranges": "numbers", "saturation": "saturated", "overflow": "saturated", "formulas": "textbook", "confidence": "interval",
}

var glossary = []Topic{
	{
		Name: "bloom", Summary: "a Bloom filter remembers a set in a few bits a key",
		About: "It does not store the keys. Each key sets a few cells that its hashes pick, and a lookup " +
			"checks those cells. So it can say \"definitely not\", or \"probably\", in little memory.",
		Examples: options.FirstSteps,
	},
	{
		Name: "false-positive", Summary: "\"probably present\" for a key that was never added",
		About: "It happens when other keys have set all of a key's cells. That is the price of a filter's " +
			"small size, and you choose how often: see help fpr.",
		Examples: slices.Concat(options.FirstSteps, []string{"explain panda"}),
	},
	{
		Name: "false-negative", Summary: "\"not present\" for a key that was added",
		About:    "A filter that is used properly never gives one. Clearing bits does, and so does deleting a false positive.",
		Examples: slices.Concat(options.FirstSteps, []string{"delete --force panda", "check ant bee cow"}),
	},
	{
		Name: "fpr", Summary: "the false-positive rate",
		About: "The share of absent keys that a filter calls present. As a setting it is a target, from 1e-15 " +
			"to below 1, and bloomlab finds the smallest filter that meets it. Each tenfold drop costs 4.8 bits a key.",
		Examples: []string{"calc n=1e6 fpr=1%", "calc n=1e6 fpr=0.1%"},
	},
	{
		Name: "n", Summary: "how many distinct keys a filter is sized for",
		About:    "A filter takes more than n keys, but its rate climbs steeply. It warns once when that starts.",
		Examples: []string{"new small n=100", "add @english:300", "measure"},
	},
	{
		Name: "m", Summary: "how many cells a filter has",
		About: "A cell is a bit, a counter or a cuckoo filter's slot. m is taken as given, apart from rounding " +
			"up to whole slices, blocks or buckets.",
		Examples: []string{"calc m=8000 n=1000"},
	},
	{
		Name: "k", Summary: "how many cells each key sets, from 1 to 64",
		About: "More hashes give a lookup more chances to find an empty cell, but they also fill the filter. " +
			"The best k, about 0.69 m/n, leaves it half full.",
		Examples: []string{"sweep k=1..12 bits=10"},
	},
	{
		Name: "bits", Summary: "bits of memory for each key",
		About:    "It sets m from n. It counts memory and not cells, so counting bits=40 has ten 4-bit counters a key.",
		Examples: []string{"calc n=1000 bits=10", "calc counting n=1000 bits=40"},
	},
	{
		Name: "truth", Summary: "the keys that were really added, kept beside a filter",
		About: "A real filter cannot know when it is wrong. bloomlab can, because it keeps this ground truth for up " +
			"to a million distinct keys or 256 MiB. It is complete or absent, never partial, and is never saved. " +
			"truth=on and truth=off override that in new.",
		Examples: []string{"new blind m=32 k=3 truth=off", "add ant bee cow", "check panda"},
	},
	{
		Name: "theory", Summary: "the exact rate, and the textbook's",
		About: "The textbook rate, (1 - e^(-kn/m))^k, treats cells as independent and is always a little too low. " +
			"The exact rate is the true mean over all filters of a design. They differ visibly only on tiny filters.",
		Examples: []string{"calc m=20 n=3 k=3"},
	},
	{
		Name: "interval", Summary: "how far a measurement can be trusted",
		About: "A 95% interval holds the true value 19 times in 20. A sweep's intervals allow for both kinds of luck: " +
			"which probes were drawn, and which filter was built. A series \"departs\" from theory only when chance " +
			"would do that less than once in a thousand sweeps.",
		Examples: []string{"sweep m=20 n=3 k=1..5 out=none"},
	},
	{
		Name: "textbook", Summary: "hashes written as formulas, for exercises",
		About: "Give a formula for each hash, in quotes, or one with i (from 0) for all of k=. The key is x, k or key, and m is " +
			"the number of cells. There are + - * / ^ mod floor xor and or << >> and brackets. Division rounds down, " +
			"3x+7 mod 11 means (3x+7) mod 11, and each result is then taken mod m. For text keys, write len(key), " +
			"sum(key) or any named hash, as in murmur3(key). Positions can also be listed, key by key.",
		Examples: []string{
			`new exercise m=11 hash="h1(x) = (3x+7) mod m, h2(x) = floor(x/10)"`, "add 25 159", "explain 36",
			`new own m=64 k=3 hash="murmur3(key) + i*fnv1a(key)"`,
			`new slide m=16 hash="cat: 3 7 12; dog: 1 7 9"`, "add cat", "check dog",
		},
	},
	{
		Name: "syntax", Summary: "how a line is read",
		About: "Spaces separate words. Quotes count only at the start of a word, or after @ or =, so don't is one key; " +
			"a quoted word is always a plain key. A backslash is an ordinary character. A comment is a line that " +
			"starts with #, or the rest of a line from a # that stands alone. Only keys and names mind their letter case.",
		Examples: []string{"new demo  # a comment", `add don't "two words" #tag "@home"`},
	},
	{
		Name: "numbers", Summary: "how numbers, rates and ranges are written",
		About: "A million is 1000000, 1_000_000, 1e6 or 1M; there are also 10k and 2^20. A rate is 0.01, 1%, 1e-2 or 1/100. " +
			"A comma separates the values of a list. A sweep's ranges are 1..12, 2..20:2 and 1e3..1e6:x10.",
		Examples: []string{"calc n=10k fpr=1/1000", "sweep m=2^10..2^14:x2 n=500 trials=0 out=none"},
	},
	{
		Name: "scripts", Summary: "commands in a file, a pipe or -c",
		About: "A script has one command a line, and stops at its first error. A command after ! must fail. " +
			"With --json each command prints one JSON object, and assert checks the same fields.",
		Examples: []string{"new demo", "add cat", "! delete cat", "check cat", "assert positives == 1"},
	},
}
