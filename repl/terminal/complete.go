package terminal

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/lipgloss"
	"github.com/chzyer/readline"
)

// complete extends the word before the cursor as far as all the candidates agree.
// If that adds nothing, it lists them.
func (e *editor) complete() {
	before, after := e.buffer.before, e.buffer.after
	start, candidates := e.completer(before)
	if len(candidates) == 0 {
		return
	}
	agreed := printable(commonPrefix(candidates))
	if len(candidates) > 1 && utf8.RuneCountInString(agreed) <= utf8.RuneCountInString(before[start:]) {
		width, height := size()
		e.leaveOnScreen("")
		e.display.finish(strings.Join(columns(candidates, width, max(1, height/2)), "\r\n"))
		return
	}
	if strings.HasSuffix(agreed, " ") && len(candidates) == 1 {
		after = strings.TrimPrefix(after, " ")
	}
	e.buffer.set(line{before[:start] + agreed, after})
}

func commonPrefix(words []string) string {
	var letters [][]rune
	for _, word := range words {
		letters = append(letters, []rune(word))
	}
	prefix, _ := readline.Runes{}.Aggregate(letters)
	return string(prefix)
}

// columns lays words out in at most maxRows rows, and counts those left over.
func columns(words []string, width, maxRows int) (rows []string) {
	const gap = 2
	labels := make([]string, len(words))
	columnWidth := gap
	for i, word := range words {
		labels[i] = strings.TrimSpace(printable(word))
		columnWidth = max(columnWidth, lipgloss.Width(labels[i])+gap)
	}
	perRow := max(1, (width+gap)/columnWidth)
	shown := min(len(labels), perRow*maxRows)
	for group := range slices.Chunk(labels[:shown], perRow) {
		row := ""
		for _, label := range group {
			row += label + strings.Repeat(" ", columnWidth-lipgloss.Width(label))
		}
		rows = append(rows, strings.TrimRight(row, " "))
	}
	if shown < len(labels) {
		rows = append(rows, fmt.Sprintf("and %d more", len(labels)-shown))
	}
	return rows
}
