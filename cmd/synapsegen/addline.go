package main

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// addLine returns the add command for a tool, to paste into a shell. command starts the server, and is
// empty for one at a URL. A command that may hold a secret is left for the user to fill in.
func addLine(tool string, f *projectfile.File, command []string) string {
	words := append(strings.Fields(f.Synapsegen()), "add", tool)
	switch {
	case f.HasServer() || f.From != "":
	case len(command) == 0 || slices.ContainsFunc(command[1:], mayBeSecret):
		words = append(words, "--", "COMMAND")
	default:
		words = slices.Concat(words, []string{"--"}, command)
	}
	for i, word := range words {
		words[i] = shellWord(problem.Escape(word))
	}
	return strings.Join(words, " ")
}

// harmless are a long flag with no value, and the subcommands that start most servers.
var harmless = regexp.MustCompile(`^(--[a-z-]+|run|serve|stdio|mcp)$`)

// mayBeSecret holds for any argument that is not known to be harmless, since a token can look like anything.
func mayBeSecret(argument string) bool {
	_, err := os.Stat(argument)
	return err != nil && !harmless.MatchString(argument)
}
