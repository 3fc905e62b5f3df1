package options

import (
	"errors"
	"fmt"

	"bloomlab/engine/hashing"
	"bloomlab/repl/shell"
	"bloomlab/repl/syntax"
)

func HashNames() []string {
	return shell.Names(hashing.Families, func(f *hashing.Family) string { return f.Name })
}

var HashOption = shell.Option{
	Name: "hash", Value: "NAME", Summary: "murmur3, or another of help hashes",
	Choices: func(*shell.Session, string) []string { return HashNames() },
}

func FindHash(value syntax.Word) (string, error) {
	name := syntax.Fold(value.Text())
	family, err := hashing.Find(name)
	switch {
	case err == nil:
		return family.Name, nil
	case hashing.IsTextbook(name):
		return "", shell.Try(fmt.Errorf("%w. Give just the formulas, with x for the key; / rounds down", err),
			`hash="x mod 5, (2x+3)/4"`, "help textbook")
	}
	return "", shell.Unknown("hash", name, HashNames())
}

// UnquotedFormulas is the error for a stray word that is part of a textbook hash.
func UnquotedFormulas(c *shell.Call, word syntax.Word) error {
	_, _, isSetting := word.Setting()
	if hash := c.Setting("hash"); hash == "" || hash.Quoted() || !hashing.IsTextbook(string(hash)) || isSetting {
		return nil
	}
	return shell.Try(errors.New("formulas with spaces need quotes around them all"), `hash="x mod 5, (2x+3) mod 5"`)
}
