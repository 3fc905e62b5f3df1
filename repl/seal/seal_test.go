package seal

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"image"
	"image/png"
	"regexp"
	"slices"
	"testing"
)

func TestSealedFilesStayValidAndShowAnyChange(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 2, 2))); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		format  Format
		content string
		read    func(file []byte) error
	}{
		"script": {Script, "new f\n", func([]byte) error { return nil }},
		"svg":    {Markup, "<svg></svg>\n", func(file []byte) error { return xml.Unmarshal(file, new(struct{})) }},
		"json":   {JSON, "{\n \"a\": 1\n}\n", func(file []byte) error { return json.Unmarshal(file, new(struct{})) }},
		"csv": {CSV, "a,b\n1,2\n3,4\n", func(file []byte) error {
			_, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
			return err
		}},
		"pdf": {PDF, "%PDF-1.4\ntrailer\n<<>>\nstartxref\n9\n%%EOF\n", func(file []byte) error {
			if !regexp.MustCompile(`>>\n% \S+\nstartxref\n0*9\n%%EOF\n$`).Match(file) {
				return errors.New("it does not end as a PDF must")
			}
			return nil
		}},
		"png": {PNG, picture.String(), func(file []byte) error {
			_, err := png.Decode(bytes.NewReader(file))
			return err
		}},
	} {
		intact := func(file []byte) bool { return c.format.Intact(bytes.NewReader(file), int64(len(file))) }
		sealed := c.format.Seal([]byte(c.content))
		if err := c.read(sealed); err != nil || !intact(sealed) {
			t.Errorf("%s: %v\n%q", name, err, sealed)
		}
		if intact([]byte(c.content)) || intact(append(slices.Clone(sealed), '\n')) {
			t.Errorf("%s: a file without its seal at the end passes", name)
		}
		for i := range sealed {
			changed := slices.Clone(sealed)
			changed[i] ^= 1
			if intact(changed) || intact(sealed[:i]) {
				t.Errorf("%s: a change at byte %d goes unnoticed", name, i)
			}
		}
	}
}
