package experiments

import (
	"encoding/json"
	"math"

	"bloomlab/engine"
)

// A Number is a float64 that is null in JSON when it is unknown or infinite.
type Number float64

// Unknown is the Number that stands for null.
var Unknown = Number(math.NaN())

// Known reports whether the number is finite.
func (n Number) Known() bool { return !math.IsNaN(float64(n)) && !math.IsInf(float64(n), 0) }

// MarshalJSON writes the number, or null.
func (n Number) MarshalJSON() ([]byte, error) {
	if !n.Known() {
		return []byte("null"), nil
	}
	return json.Marshal(float64(n))
}

// UnmarshalJSON reads a number, or null.
func (n *Number) UnmarshalJSON(text []byte) error {
	*n = Unknown
	return json.Unmarshal(text, (*float64)(n))
}

// A Value is what a setting is given: a name, or else a number.
type Value struct {
	Name   string
	Number float64
}

// ValueOf is a setting's value as it is typed.
func ValueOf(s engine.Setting, value float64) Value {
	if s.Words != "" {
		return Value{Name: s.Format(value)}
	}
	return Value{Number: value}
}

// OwnSettings returns the settings of a design that belong to its kind.
func OwnSettings(d *engine.Design) map[string]Value {
	own := map[string]Value{}
	for _, s := range d.KindInfo().Own {
		if value := d.Get(s.Name); value != 0 {
			own[s.Name] = ValueOf(s, value)
		}
	}
	return own
}

func (v Value) String() string {
	if v.Name != "" {
		return v.Name
	}
	return engine.FormatNumber(v.Number)
}

// MarshalJSON writes a string or a number.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.Name != "" {
		return json.Marshal(v.Name)
	}
	return Number(v.Number).MarshalJSON()
}

// UnmarshalJSON reads a string or a number.
func (v *Value) UnmarshalJSON(text []byte) error {
	if text[0] == '"' {
		return json.Unmarshal(text, &v.Name)
	}
	return json.Unmarshal(text, &v.Number)
}
