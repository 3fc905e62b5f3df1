package terminal

import (
	"math/rand/v2"
	"testing"
)

// A panic on readline's goroutine would end the sitting, and a missed answer would hang it.
func TestBufferSurvivesAnyKeys(t *testing.T) {
	b, err := newBuffer([]string{"add a 词", "a", "check 词 a a"})
	if err != nil {
		t.Fatal(err)
	}
	defer b.close()
	e := editor{buffer: b}
	keys := append([]key{"a", "a", "词", " ", keyDelete, keyEOF, keyCutWord, keyEnter, keyInterrupt}, editingKeys...)
	random := rand.New(rand.NewPCG(1, 2))
	latest := "check 词 a a"
	for range 10_000 {
		switch k := keys[random.IntN(len(keys))]; k {
		case keyInterrupt:
			b.abandon()
		case keyEnter:
			shown := b.text()
			if entered := b.enter(); entered != shown {
				t.Fatalf("showed %q but entered %q", shown, entered)
			}
			if !isBlank(shown) {
				latest = shown
			}
			b.press(keyUp)
			if b.text() != latest {
				t.Fatalf("after %q, Up gave %q, want %q", shown, b.text(), latest)
			}
			b.press(keyDown)
		default:
			e.handle(k)
		}
	}
}
