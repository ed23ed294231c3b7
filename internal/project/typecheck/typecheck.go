// Package typecheck runs TypeScript's compiler over the scripts of a project's pages.
package typecheck

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/realpath"
)

// defaults are the compiler's options for a project that has no tsconfig.json.
var defaults = strings.Fields("--strict --target es2022 --module preserve --lib es2022,dom,dom.iterable --jsx react-jsx --allowImportingTsExtensions --skipLibCheck")

// Check checks scripts under a tsconfig.json, or under strict defaults if config is empty. Paths are
// absolute, and messages start at dir. Faults in the scripts come back as problem.Findings.
func (c Compiler) Check(ctx context.Context, dir, config string, scripts []string) error {
	args := []string{"--noEmit", "--pretty", "false", "--listFiles"}
	if config == "" {
		args = append(append(args, defaults...), scripts...)
	} else {
		args = append(args, "--project", config)
	}
	cmd := exec.CommandContext(ctx, string(c), args...)
	cmd.Dir, cmd.WaitDelay = realpath.Of(dir), time.Second
	out, err := cmd.CombinedOutput()
	checked, messages := splitOutput(string(out))
	switch {
	case err != nil && strings.Contains(messages, "error TS"):
		return problem.Findings{{Text: "the types do not check:", Remedy: messages}}
	case err != nil:
		return problem.Problem{Text: fmt.Sprintf("%s failed: %v", c, err), Remedy: messages}
	}
	// A tsconfig.json that leaves a script out would pass whatever the script says.
	var findings problem.Findings
	for _, script := range scripts {
		if !checked[script] {
			findings = append(findings, problem.Problem{
				File:   relative(cmd.Dir, script),
				Text:   "a page uses this file, but the type check left it out",
				Remedy: fmt.Sprintf(`Add it to "include" in %s, or put a tsconfig.json in the page's folder.`, relative(cmd.Dir, config)),
			})
		}
	}
	if findings != nil {
		return findings
	}
	return nil
}

// splitOutput parts the list of files from the messages.
func splitOutput(out string) (checked map[string]bool, messages string) {
	checked = map[string]bool{}
	for line := range strings.Lines(strings.ReplaceAll(out, "\r", "")) {
		switch path := strings.TrimSuffix(line, "\n"); {
		case filepath.IsAbs(path) && !strings.Contains(line, "error TS"):
			checked[realpath.Of(path)] = true
		case !strings.HasPrefix(line, "bundled:"): // a library inside the compiler
			messages += line
		}
	}
	return checked, messages
}

func relative(dir, path string) string {
	if rel, err := filepath.Rel(dir, path); err == nil {
		return rel
	}
	return path
}
