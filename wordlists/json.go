package wordlists

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/unicode/norm"
)

// isJSON goes by the file's name, or else by a first line that is a whole
// object. A bracket alone proves nothing, since keys may have them.
func (f *keyFile) isJSON() bool {
	start := bytes.TrimSpace(f.unread)
	if len(start) == 0 || f.isNamedAsTable() {
		return false
	}
	if hasExtension(f.unpackedName, ".json", ".jsonl", ".ndjson") {
		return bytes.ContainsAny(start[:1], `[{"`)
	}
	line, _, _ := bytes.Cut(start, newline)
	return len(fieldsOf(line)) > 0
}

// fieldsOf takes an object apart. Any other JSON has no fields.
func fieldsOf(record []byte) (fields map[string]json.RawMessage) {
	if json.Unmarshal(record, &fields) != nil {
		return nil
	}
	return fields
}

// A jsonReader gives a key for one field of each record. The records stand one
// after another, as in JSON Lines, or are the items of one list.
type jsonReader struct {
	*keyFile
	input   *jsonInput
	decoder *json.Decoder
	inList  bool
	field   string // a name, or a place from 1 in records that are not objects

	records  int
	first    []byte // the first record
	hasField bool   // some record so far has had the field
}

func openJSON(file *keyFile, field string) (Reader, error) {
	input := &jsonInput{file: file}
	r := &jsonReader{keyFile: file, input: input, decoder: json.NewDecoder(input), field: strings.Trim(field, `"`)}
	// In JSON Lines, a list of plain values is one record.
	items, isList := bytes.CutPrefix(bytes.TrimSpace(file.unread), []byte("["))
	ofObjects := bytes.HasPrefix(bytes.TrimSpace(items), []byte("{"))
	r.inList = isList && (ofObjects || hasExtension(file.unpackedName, ".json"))
	if r.inList {
		_, _ = r.decoder.Token() // the bracket that was just seen
	}
	if field != "" {
		return r, nil
	}
	if _, err := r.nextRecord(); err != nil && err != io.EOF {
		return nil, fixable(err, rawFix)
	}
	return nil, r.withFields("is JSON: pick what to take from each record, or add --raw for whole lines")
}

func (r *jsonReader) Read(into *Chunk) error {
	into.reset()
	for len(into.Keys) < chunkKeys && len(into.text) < 4*blockBytes {
		record, err := r.nextRecord()
		if err == io.EOF && r.records > 0 && !r.hasField {
			return r.withFields(fmt.Sprintf("has no field %q", r.field))
		} else if err != nil {
			return err
		}
		value := r.pick(record)
		r.hasField = r.hasField || value != nil
		switch {
		case value == nil || string(value) == "null":
		case value[0] == '{' || value[0] == '[':
			return r.fault(fmt.Sprintf("has a list or an object as %q, where a key is a string or a number", r.field))
		case len(value) > MaxLine:
			return r.fault("has a key longer than the limit of 1 MiB")
		default:
			into.addKey(r.textOf(value), r.verbatim)
		}
		if r.mustWait() && r.hasDecodedAll() {
			break
		}
	}
	return nil
}

// hasDecodedAll reports whether the decoder holds no part of another record.
func (r *jsonReader) hasDecodedAll() bool {
	var rest [64]byte
	n, _ := r.decoder.Buffered().Read(rest[:]) // it reads from memory
	return n < len(rest) && len(bytes.Trim(rest[:n], ", \t\n")) == 0
}

func (r *jsonReader) nextRecord() (record json.RawMessage, err error) {
	r.input.sinceRecord = 0
	if r.inList && !r.decoder.More() {
		return nil, r.endList()
	}
	err = r.decoder.Decode(&record)
	if err == io.EOF && !r.inList {
		return nil, err
	}
	r.records++
	if _, malformed := errors.AsType[*json.SyntaxError](err); malformed || err == io.ErrUnexpectedEOF || err == io.EOF {
		return nil, r.fault("is not valid JSON: " + err.Error())
	} else if err == errLongRecord {
		return nil, r.fault(err.Error())
	}
	if r.records == 1 {
		r.first = record
	}
	return record, err
}

// endList returns io.EOF if the list is closed, and nothing follows it.
func (r *jsonReader) endList() error {
	_, closeErr := r.decoder.Token()
	_, afterErr := r.decoder.Token()
	switch {
	case r.failed():
		return r.readErr
	case closeErr != nil:
		return fmt.Errorf("%s is not valid JSON: its list is never closed", r.name)
	case afterErr != io.EOF:
		return fmt.Errorf("%s goes on after its JSON list: if each line is a record, give it a name that ends in .jsonl", r.name)
	}
	return io.EOF
}

// pick returns the wanted part of a record, or nil.
func (r *jsonReader) pick(record json.RawMessage) json.RawMessage {
	if record[0] == '{' {
		return r.pickField(record)
	}
	items := []json.RawMessage{record}
	if record[0] == '[' {
		items = nil
		_ = json.Unmarshal(record, &items) // the decoder has checked it
	}
	if place, _ := strconv.Atoi(r.field); place >= 1 && place <= len(items) {
		return items[place-1]
	}
	return nil
}

// pickField prefers the field with the very name to one in other capitals. It
// walks the object with gjson, since making a map of each would take far longer.
func (r *jsonReader) pickField(object []byte) (found []byte) {
	exact := false
	gjson.ParseBytes(object).ForEach(func(name, value gjson.Result) bool {
		if name.Str == r.field || !exact && strings.EqualFold(norm.NFC.String(name.Str), r.field) {
			found, exact = object[value.Index:value.Index+len(value.Raw)], name.Str == r.field
		}
		return true
	})
	return found
}

// textOf is a string without its quotes and escapes, or a number as it is written.
func (r *jsonReader) textOf(value []byte) []byte {
	if bytes.IndexByte(value, '\\') < 0 {
		return bytes.Trim(value, `"`)
	}
	var text string
	_ = json.Unmarshal(value, &text) // the decoder has checked it
	if !r.verbatim {
		text = norm.NFC.String(text)
	}
	return []byte(text)
}

func (r *jsonReader) fault(problem string) error {
	return fmt.Errorf("%s: record %d %s", r.name, r.records, problem)
}

// withFields is an error that shows what the first record offers.
func (r *jsonReader) withFields(problem string) error {
	fields := fieldsOf(r.first)
	if fields == nil {
		return fixable(fmt.Errorf("%s %s. Its records have no names, so they go by number", r.name, problem), Fix{Column: "1"})
	}
	const offered = 3
	var fixes []Fix
	names := slices.Sorted(maps.Keys(fields))
	for _, kind := range []string{`"`, "-0123456789"} { // strings make likelier keys than numbers
		for _, name := range names {
			if bytes.ContainsAny(fields[name][:1], kind) && name != "" && len(fixes) < offered {
				fixes = append(fixes, Fix{Column: name})
			}
		}
	}
	return fixable(fmt.Errorf("%s %s. Its first record has: %.300s", r.name, problem, strings.Join(names, ", ")), fixes...)
}

// A jsonInput hands a file's lines to the decoder.
type jsonInput struct {
	file        *keyFile
	sinceRecord int // bytes read since the last record ended
}

var errLongRecord = errors.New("is longer than the limit of 4 MiB")

func (in *jsonInput) Read(p []byte) (int, error) {
	f := in.file
	if in.sinceRecord > 4*MaxLine {
		return 0, errLongRecord
	}
	for len(f.unread) == 0 {
		if f.readErr != nil {
			return 0, f.readErr
		}
		f.readAhead()
	}
	n := copy(p, f.unread)
	f.unread, in.sinceRecord = f.unread[n:], in.sinceRecord+n
	return n, nil
}
