package hashing

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"strconv"
)

// A Form is how a real system turns a key into the bytes that it hashes. The
// number 7 may be the character "7", or 4 or 8 bytes.
type Form string

// The forms of a key. A number's bytes go lowest first.
const (
	Text  Form = "text"
	Int32 Form = "int32"
	Int64 Form = "int64"
	Hex   Form = "hex"
)

// Forms lists them all.
var Forms = []Form{Text, Int32, Int64, Hex}

// bytes appends the bytes that a key stands for, and reports whether it has the form.
func (f Form) bytes(to, key []byte) ([]byte, bool) {
	switch f {
	case Int32:
		number, err := strconv.ParseInt(string(key), 10, 32)
		return binary.LittleEndian.AppendUint32(to, uint32(number)), err == nil
	case Int64:
		number, err := strconv.ParseInt(string(key), 10, 64)
		return binary.LittleEndian.AppendUint64(to, uint64(number)), err == nil
	case Hex:
		to, err := hex.AppendDecode(to, key)
		return to, err == nil
	}
	return append(to, key...), true
}

// Spelling returns the one way to write a key that has several: 7 for 007, and
// ab for AB. A key that does not have the form is returned as it is.
func (f Form) Spelling(key []byte) []byte {
	if f == Text || f == "" {
		return key
	}
	raw, fits := f.bytes(nil, key)
	switch {
	case !fits:
		return key
	case f == Int32:
		return strconv.AppendInt(nil, int64(int32(binary.LittleEndian.Uint32(raw))), 10)
	case f == Int64:
		return strconv.AppendInt(nil, int64(binary.LittleEndian.Uint64(raw)), 10)
	}
	return hex.AppendEncode(nil, raw)
}

// misfits returns the keys that do not have the form, and what is wrong with the first.
func (f Form) misfits(keys *Batch) (refused []int, reason error) {
	if f == Text {
		return nil, nil
	}
	var raw []byte
	for i, key := range keys.Keys() {
		var fits bool
		raw, fits = f.bytes(raw[:0], key)
		if !fits {
			refused = append(refused, i)
		}
	}
	if len(refused) == 0 {
		return nil, nil
	}
	wanted := map[Form]string{
		Int32: "a whole number from -2147483648 to 2147483647",
		Int64: "a whole number from -9223372036854775808 to 9223372036854775807",
		Hex:   "pairs of hexadecimal digits, such as 00ff",
	}
	return refused, fmt.Errorf("the key %.40q does not fit as=%s, which takes %s", keys.Key(refused[0]), f, wanted[f])
}

// convert returns the bytes that each key stands for.
func (f Form) convert(keys [][]byte) [][]byte {
	if f == Text {
		return keys
	}
	converted, raw := make([][]byte, len(keys)), make([]byte, 0, 8*len(keys))
	for i, key := range keys {
		start := len(raw)
		raw, _ = f.bytes(raw, key)
		converted[i] = raw[start:]
	}
	return converted
}
