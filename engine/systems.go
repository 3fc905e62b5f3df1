package engine

import (
	"math"

	"bloomlab/engine/cells"
	"bloomlab/engine/hashing"
)

// Systems lists the real systems whose filters can be built here, bit for bit.
var Systems = []*System{
	{
		Name: "guava", Version: "31.1", Summary: "Google's library for Java",
		About: "It sizes by the textbook formulas, and makes its positions as a + i*b. Two keys that agree in a and b " +
			"mod m share all their bits, so a small filter misses a strict target by far.",
		Kind: "classic", Sizing: []string{"n", "fpr", "m", "k"},
		hashing: hashing.Guava, unit: 64, mostCells: 64 * math.MaxInt32, size: guavaSize, file: guavaFile,
	},
	{
		Name: "spark", Version: "4.1.2", Summary: "Apache Spark's BloomFilter",
		About: "It sizes as Guava does, and has the same trouble with small, strict filters. " +
			"It hashes a number of any width as 8 bytes.",
		Kind: "classic", Sizing: []string{"n", "fpr", "m", "k"},
		hashing: hashing.Spark, unit: 64, mostCells: 64 * math.MaxInt32, size: guavaSize, file: sparkFile,
	},
	{
		Name: "spark-v1", Version: "4.1.2", Summary: "Spark's older format",
		About: "Its positions are worked out in 32 bits, so it never uses a bit past 2^31. " +
			"Loading with like=spark finds out the format.",
		Kind: "classic", Sizing: []string{"n", "fpr", "m", "k"},
		hashing: hashing.SparkV1, unit: 64, mostCells: 64 * math.MaxInt32, size: guavaSize, file: sparkFile,
	},
	{
		Name: "parquet", Version: "pyarrow 25", Summary: "the filter of a column in a Parquet file",
		About: "A blocked filter, whose size is rounded up to a power of two, so it often beats its target. " +
			"Writers also cap the size, each at its own limit, which is left out here.",
		Kind: "blocked", Sizing: []string{"n", "fpr", "m"},
		hashing: hashing.Parquet, unit: cells.BlockBits, size: parquetSize, file: parquetBitset,
	},
	{
		Name: "leveldb", Version: "1.23", Summary: "LevelDB's filter for each table",
		About: "It takes whole bits a key, 10 unless told otherwise, and no target. " +
			"All its positions come from one weak 32-bit hash.",
		Kind: "classic", Sizing: []string{"n", "bits", "m", "k"},
		hashing: hashing.LevelDB, unit: 8, mostHashes: 30, size: levelSize, file: levelFile,
	},
	{
		Name: "redis", Version: "RedisBloom 2.2.19", Summary: "BF.RESERVE and BF.ADD in Redis",
		About: "A chain whose first stage gets half the rate that is asked for. " +
			"Each new stage holds twice the keys at half the rate.",
		Kind: "scalable", Sizing: []string{"n", "fpr"}, own: Own{"growth": 2, "tighten": 0.5},
		hashing: hashing.Redis, unit: 64, size: redisSize,
	},
	{
		Name: "bits-and-blooms", Version: "3.7.2", Summary: "a library for Go",
		About: "It sizes by the textbook formulas, rounding up, and makes its positions from four hashes.",
		Kind:  "classic", Sizing: []string{"n", "fpr", "m", "k"},
		hashing: hashing.BitsAndBlooms, unit: 1, size: bitsAndBloomsSize, file: bitsAndBloomsFile,
	},
}

// A sizingRule is how a system gets m and k, and the same as formulas for the working.
type sizingRule struct {
	solve         func(n, fpr, bits float64) (m, k float64) // m is not yet in whole units
	cells, hashes string
}

// ln2 is a variable so that products round as they do in the systems' own code.
var ln2 = math.Log(2)

func textbookCells(n, fpr float64) float64 { return -n * math.Log(fpr) / (ln2 * ln2) }

var guavaSize = sizingRule{
	solve: func(n, fpr, _ float64) (m, k float64) {
		m = math.Floor(textbookCells(n, fpr))
		return m, max(1, math.Round(m/n*ln2))
	},
	cells:  "64 * max(1, ceil(floor(-n * ln(fpr) / ln(2)^2) / 64))",
	hashes: "max(1, round(floor(-n * ln(fpr) / ln(2)^2) / n * ln(2)))",
}

var parquetSize = sizingRule{
	solve: func(n, fpr, _ float64) (m, k float64) {
		wanted := math.Floor(-8 * n / math.Log(1-math.Pow(fpr, 1.0/8)))
		return math.Exp2(math.Ceil(math.Log2(max(1, wanted)))), cells.BlockWords
	},
	cells: "2^ceil(log2(max(256, floor(-8 * n / ln(1 - fpr^(1/8))))))",
}

var levelSize = sizingRule{
	solve: func(n, _, bits float64) (m, k float64) {
		return max(64, n*bits), min(30, max(1, math.Floor(0.69*bits)))
	},
	cells:  "8 * ceil(max(64, n * bits) / 8)",
	hashes: "min(30, max(1, floor(0.69 * bits)))",
}

// redisSize is that of one stage, given its own keys and rate. The formulas are the first's.
var redisSize = sizingRule{
	solve: func(n, fpr, _ float64) (m, k float64) {
		perKey := textbookCells(1, fpr)
		return math.Floor(n * perKey), math.Ceil(perKey * ln2)
	},
	cells:  "64 * max(1, ceil(floor(-n * ln(fpr / 2) / ln(2)^2) / 64))",
	hashes: "ceil(-ln(fpr / 2) / ln(2))",
}

var bitsAndBloomsSize = sizingRule{
	solve: func(n, fpr, _ float64) (m, k float64) {
		m = math.Ceil(textbookCells(n, fpr))
		return m, math.Ceil(ln2 * m / n)
	},
	cells:  "ceil(-n * ln(fpr) / ln(2)^2)",
	hashes: "ceil(m / n * ln(2))",
}
