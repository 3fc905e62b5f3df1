package wordlists

import "testing"

// The trials of a sweep are independent only if their streams are.
func TestStreamsOfRequestsAreIndependent(t *testing.T) {
	const keys, requests = 10, 10_000
	even, same := NewPopularity(keys, 0), 0
	for number := range uint64(requests) {
		if even.Request(1, number) == even.Request(2, number) {
			same++
		}
	}
	const expected, deviation = requests / keys, 30
	if same < expected-4*deviation || same > expected+4*deviation {
		t.Errorf("two streams agree in %d requests, and chance gives about %d", same, expected)
	}
}
