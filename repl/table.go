package repl

import (
	"strings"

	"bloomlab/repl/view"
)

// Commands holds every command. A new one is a record and a mention here.
var Commands = &Table{
	Sections: []Section{
		{Title: "Filters", Commands: []*Command{newCommand, useCommand, listCommand, copyCommand, clearCommand, dropCommand, saveCommand, loadCommand}},
		{Title: "Keys", Commands: []*Command{addCommand, checkCommand, deleteCommand, countCommand, explainCommand}},
		{Title: "Looking inside", Commands: []*Command{showCommand, statsCommand, measureCommand, estimateCommand}},
		{Title: "Sets", Commands: []*Command{unionCommand, intersectCommand, compareCommand}},
		{Title: "Experiments", Commands: []*Command{calcCommand, sweepCommand, plotCommand, exportCommand, openCommand, hashtestCommand, benchCommand}},
		{Title: "Scripts and lessons", Commands: []*Command{lessonCommand, sourceCommand, echoCommand, assertCommand, historyCommand, seedCommand, helpCommand, quitCommand}},
	},
	Help:   helpCommand,
	Banner: banner,
	Reword: Reword,
	SettingsNear: map[string]string{
		"p": "fpr", "fp": "fpr", "fpp": "fpr", "rate": "fpr", "error": "fpr", "hashes": "k",
		"size": "m", "cells": "m", "capacity": "n", "items": "n", "keys": "n", "file": "out", "output": "out",
	},
}

// New starts a session. It fails only for a bad option.
func New(o Options) (*Session, error) { return NewSession(o, Commands) }

func banner(p *view.Page) {
	var steps []string
	for _, step := range FirstSteps {
		steps = append(steps, p.Paint(view.Accent, step))
	}
	p.Prose(p.Paint(view.Strong, "bloomlab") + ": a workbench for Bloom filters. To fool one, type these in turn:")
	p.Hanging("  ", strings.Join(steps, "     "))
	p.Prose(p.Paint(view.Accent, "lesson basics") + " teaches, " + p.Paint(view.Accent, "help") +
		" lists the commands, Tab completes, Ctrl-D leaves.")
}
