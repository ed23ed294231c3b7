// Package typecheck runs TypeScript's compiler over the scripts of a project's pages.
package typecheck

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// defaults are the compiler's options for a project that has no tsconfig.json.
var defaults = strings.Fields(`--strict --target es2022 --module preserve --lib es2022,dom,dom.iterable
	--jsx react-jsx --allowImportingTsExtensions --skipLibCheck`)

// Scripts holds, by its absolute path, the file that each script stands for in messages: itself, or its page.
type Scripts map[string]string

// ErrNoScripts says that a tsconfig.json includes nothing but declarations.
var ErrNoScripts = errors.New("there is no TypeScript to check")

// noInputs are the compiler's codes for a tsconfig.json that includes no file.
var noInputs = regexp.MustCompile(`error TS1800[23]:`)

// Check checks what a tsconfig.json includes, which must cover scripts. With no config, it checks scripts
// under strict defaults. Messages start at dir. Faults in the scripts come back as problem.Findings.
func (c Compiler) Check(ctx context.Context, dir, config string, scripts Scripts) error {
	paths := slices.Sorted(maps.Keys(scripts))
	args := slices.Concat(c, []string{"--noEmit", "--pretty", "false", "--listFiles"})
	if config == "" {
		args = slices.Concat(args, defaults, paths)
	} else {
		args = append(args, "--project", config)
	}
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir, cmd.WaitDelay = disk.Real(dir), time.Second
	out, err := cmd.CombinedOutput()
	checked, messages := splitOutput(string(out))
	for path, shown := range scripts {
		messages = strings.ReplaceAll(messages, filepath.Base(path), filepath.Base(shown))
	}
	switch {
	case len(scripts) == 0 && (noInputs.MatchString(messages) || err == nil && !slices.ContainsFunc(checked, isOwn)):
		return ErrNoScripts
	case err != nil && strings.Contains(messages, "error TS"):
		return problem.Findings{{Text: "the types do not check:", Remedy: messages}}
	case err != nil:
		return problem.Problem{Text: fmt.Sprintf("%s failed: %v", strings.Join(c, " "), err), Remedy: messages}
	}
	// A tsconfig.json that leaves a script out would pass whatever the script says.
	var findings problem.Findings
	for _, path := range paths {
		if !slices.Contains(checked, path) {
			findings = append(findings, problem.Problem{
				File:   disk.From(dir, scripts[path]),
				Text:   "a page uses this file, but the type check left it out",
				Remedy: fmt.Sprintf(`Add its folder to "include" in %s, or put a tsconfig.json in the page's folder.`, disk.From(dir, config)),
			})
		}
	}
	if findings != nil {
		return findings
	}
	return nil
}

// isOwn reports whether a checked file is the author's: no declaration, and nothing that we generated.
func isOwn(path string) bool {
	text, _ := disk.ReadText(path) // the compiler has read it
	return !strings.Contains(filepath.Base(path), ".d.") && !strings.HasPrefix(text, "// Code generated ")
}

// splitOutput parts the list of files from the messages.
func splitOutput(out string) (checked []string, messages string) {
	for line := range strings.Lines(strings.ReplaceAll(out, "\r", "")) {
		switch path := strings.TrimSuffix(line, "\n"); {
		case filepath.IsAbs(path) && !strings.Contains(line, "error TS"):
			checked = append(checked, disk.Real(path))
		case !strings.HasPrefix(line, "bundled:"): // a library inside the compiler
			messages += line
		}
	}
	return checked, messages
}
