package terminal

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
)

// A terminal answers a question by "typing" an escape sequence, in among the keys.
// It skips a question that it does not know. Nearly all know the last of these,
// so its answer means that no more will come.
const questions = ansi.RequestNameVersion + requestCellSize + ansi.RequestPrimaryDeviceAttributes

const requestCellSize = "\x1b[16t"

var anyAnswer = regexp.MustCompile(
	`\x1bP>\|([ -~]*)\x1b\\` + // its name
		`|\x1b\[6;(\d+);(\d+)t` + // the height and width of a character's cell
		`|\x1b\[\?([\d;]+)c`) // its features, by number

// answerWait is how long after asking we stop waiting. A later answer still counts.
const answerWait = 300 * time.Millisecond

// answers are what the terminal has said about itself.
type answers struct {
	asked    time.Time // zero until then
	complete bool

	name                  string
	cellWidth, cellHeight int // in pixels
	sixel                 bool
}

// ask puts the questions, once, and does not wait. The terminal must be in raw
// mode until await returns, or it would show its answers as if they were typed.
func (a *answers) ask() {
	if a.asked.IsZero() {
		a.asked = time.Now()
		os.Stdout.WriteString(questions)
	}
}

// await reads until the answers are complete or overdue. Keys stay pending in the input.
func (a *answers) await(in *input) {
	for !a.complete && time.Since(a.asked) < answerWait {
		if in.fill(time.After(answerWait-time.Since(a.asked))) != nil {
			return
		}
	}
}

// takeFrom notes the answers in some input, and returns the rest of it.
func (a *answers) takeFrom(input []byte) (keys []byte) {
	if a.asked.IsZero() || a.complete {
		return input
	}
	const sixelFeature = "4"
	for _, found := range anyAnswer.FindAllStringSubmatch(string(input), -1) {
		name, height, width, features := found[1], found[2], found[3], found[4]
		switch {
		case name != "":
			a.name = name
		case height != "":
			a.cellHeight, _ = strconv.Atoi(height)
			a.cellWidth, _ = strconv.Atoi(width)
		case features != "":
			// The first number is the terminal's model.
			a.sixel = slices.Contains(strings.Split(features, ";")[1:], sixelFeature)
			a.complete = true
		}
	}
	return anyAnswer.ReplaceAll(input, nil)
}
