package main

import (
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/project/scaffold"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestNextStepsCanBePasted(t *testing.T) {
	printed := strings.Join(nextSteps("it's", &scaffold.Project{Workspace: "go.work"}), "\n")
	testkit.WantAll(t, printed, `    cd 'it'\''s'`+"\n    go work use .\n    synapsegen preview --watch\n")
}
