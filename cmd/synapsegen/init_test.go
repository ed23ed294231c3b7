package main

import (
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/project/scaffold"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestNextStepsSuitTheGoVersion(t *testing.T) {
	for version, want := range map[string]string{
		"go1.25.5":              "    go generate -skip tsgo ./...\n",
		"go1.25.5 X:greenteagc": "needs Go 1.26 and this is go1.25.5",
		"go1.26.0":              "    go generate ./...\n",
		"devel go1.27-abcdef":   "init has not run the check",
	} {
		project := &scaffold.Project{Command: []string{"synapsegen"}, Go: scaffold.Toolchain{Version: version}}
		testkit.WantAll(t, strings.Join(nextSteps("it's", project), "\n"), want, `cd 'it'\''s'`)
	}
}
