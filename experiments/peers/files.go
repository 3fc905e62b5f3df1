package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"github.com/bits-and-blooms/bloom/v3"
)

// fileRace times two whole processes, each adding one file and checking another.
func fileRace(folder string, shrink uint64) race {
	lines := 1e7 / shrink
	members, absent := filepath.Join(folder, "members.txt"), filepath.Join(folder, "absent.txt")
	ours, theirs := filepath.Join(folder, "bloomlab.exe"), filepath.Join(folder, "peers.exe")
	prepare := sync.OnceValue(func() error {
		for binary, module := range map[string]string{ours: "../..", theirs: "."} {
			if out, err := exec.Command("go", "build", "-C", module, "-o", binary).CombinedOutput(); err != nil {
				return fmt.Errorf("%w: %s", err, out)
			}
		}
		if err := writeKeys(members, 0, lines); err != nil {
			return err
		}
		return writeKeys(absent, lines, lines)
	})
	run := func(program string, args ...string) side {
		return func() ([]lap, error) {
			if err := prepare(); err != nil {
				return nil, err
			}
			start := time.Now()
			out, err := exec.Command(program, args...).Output()
			spent := time.Since(start)
			var found struct{ Bytes, Positives uint64 }
			for decoder := json.NewDecoder(bytes.NewReader(out)); err == nil && decoder.More(); {
				err = decoder.Decode(&found)
			}
			return []lap{{time: spent, rate: float64(found.Positives) / float64(lines), bytes: found.Bytes}}, err
		}
	}
	count := strconv.FormatUint(lines, 10)
	return race{
		name: "files", peer: "bufio.Scanner, " + bitsAndBlooms, jobs: []job{{": add 1e7 lines, check 1e7", 3}},
		ours:   run(ours, "--json", "-c", "new f n="+count, "-c", `add @"`+members+`"`, "-c", `check @"`+absent+`"`),
		theirs: run(theirs, "-plain-files", count, members, absent),
	}
}

func writeKeys(path string, first, count uint64) error {
	var text bytes.Buffer
	for keys := range randomKeys(first, count) {
		for _, key := range keys {
			text.Write(key)
			text.WriteByte('\n')
		}
	}
	return os.WriteFile(path, text.Bytes(), 0o600)
}

// plainFiles is the program that anyone would write with the peer.
func plainFiles(args []string) error {
	n, err := strconv.Atoi(args[0])
	if err != nil {
		return err
	}
	filter, positives := bloom.NewWithEstimates(uint(n), 0.01), 0
	for i, path := range args[1:] {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		lines := bufio.NewScanner(file)
		lines.Buffer(make([]byte, 64<<10), 1<<20)
		for lines.Scan() {
			if i == 0 {
				filter.Add(lines.Bytes())
			} else if filter.Test(lines.Bytes()) {
				positives++
			}
		}
		if lines.Err() != nil {
			return lines.Err()
		}
	}
	fmt.Printf(`{"bytes": %d, "positives": %d}`, filter.Cap()/8, positives)
	return nil
}
