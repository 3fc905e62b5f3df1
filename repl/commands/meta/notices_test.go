package meta

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "gather licences.txt again")

// linkedModules returns "PATH FOLDER" for each module that goes into the program, on any system.
func linkedModules(t *testing.T) (modules []string) {
	for _, system := range []string{"linux", "windows", "darwin"} {
		list := exec.Command("go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", "bloomlab")
		list.Env = append(os.Environ(), "GOOS="+system)
		out, err := list.Output()
		if err != nil {
			t.Fatal(err)
		}
		modules = append(modules, strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' })...)
	}
	return slices.Compact(slices.Sorted(slices.Values(modules)))
}

func TestLicencesAreThoseOfWhatIsInside(t *testing.T) {
	var texts []string
	owners := map[string][]string{} // a text that several share is printed once
	gather := func(owner, path string) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		text := strings.TrimSpace(strings.NewReplacer("\r", "", "\f", "", "\t", "    ").Replace(string(data)))
		if owners[text] == nil {
			texts = append(texts, text)
		}
		owners[text] = append(owners[text], owner)
	}
	gather("@english", "../../../wordlists/data/english.NOTICE")
	gather("@chinese", "../../../wordlists/data/chinese.NOTICE")
	gather("the Chinese font", "../../../plots/fonts/NOTICE")
	gather("the Chinese font", "../../../plots/fonts/LICENSE")
	isLicence := regexp.MustCompile(`(?i)^(licen[cs]e(-SIL|\.txt|\.md)?|ftl\.txt)$`)
	for _, module := range linkedModules(t) {
		name, folder, _ := strings.Cut(module, " ")
		top, _ := filepath.Glob(filepath.Join(folder, "*"))
		below, _ := filepath.Glob(filepath.Join(folder, "licenses", "*"))
		thrift, _ := filepath.Glob(filepath.Join(folder, "encoding", "thrift", "*"))
		paths := slices.DeleteFunc(slices.Concat(top, below, thrift), func(path string) bool { return !isLicence.MatchString(filepath.Base(path)) })
		if len(paths) == 0 {
			t.Errorf("%s has no licence", name)
		}
		for _, path := range paths {
			if name == "golang.org/x/sys" {
				gather("Go", path) // it has the same licence
			}
			gather(name, path)
		}
	}
	var all strings.Builder
	for _, text := range texts {
		all.WriteString("\n=== " + strings.Join(owners[text], "\n=== ") + "\n\n" + text + "\n")
	}
	if *update {
		if err := os.WriteFile("licences.txt", []byte(all.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if all.String() != licences {
		t.Error("licences.txt is out of date: run this test with -update")
	}
}
