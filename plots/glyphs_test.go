package plots

import (
	"compress/gzip"
	"io"
	"os"
	"testing"

	"golang.org/x/image/font/sfnt"
)

func TestTheFontHasTraditionalChineseAndAllOfTheWordList(t *testing.T) {
	file, err := os.Open("../wordlists/data/chinese.txt.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	words, err := io.ReadAll(unpacked)
	if err != nil {
		t.Fatal(err)
	}
	var buffer sfnt.Buffer
	seen := map[rune]bool{'\n': true}
	for _, r := range "布隆過濾器：誤判率與雜湊函數的個數，「臺灣」" + string(words) {
		if seen[r] {
			continue
		}
		seen[r] = true
		if index, _ := chineseFont().GlyphIndex(&buffer, r); index == 0 {
			t.Errorf("the font lacks %c", r)
		}
	}
}
