package released

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

var (
	commandsSection = regexp.MustCompile(`(?s)\nCOMMANDS:\n(.*?)\n\n`)
	commandLine     = regexp.MustCompile(`(?m)^ {3}([\w-]+)`)
	flagLine        = regexp.MustCompile(`(?m)^ {3}(--[\w-]+)( \w)?`)
)

// commands lists the commands and flags in the program's help, from path down.
func commands(t *testing.T, program string, path ...string) []string {
	help := testkit.Run(t, "", slices.Concat([]string{program}, path, []string{"--help"})...)
	name := strings.Join(append([]string{"synapsegen"}, path...), " ")
	list := []string{name}
	for _, match := range flagLine.FindAllStringSubmatch(help, -1) {
		line := name + " " + match[1]
		if match[2] != "" {
			line += " VALUE"
		}
		list = append(list, line)
	}
	for _, match := range commandLine.FindAllStringSubmatch(commandsSection.FindString(help), -1) {
		if match[1] != "help" {
			list = append(list, commands(t, program, append(slices.Clip(path), match[1])...)...)
		}
	}
	return list
}
