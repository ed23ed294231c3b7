// Package tooltypes checks the types that `synapsegen tools` writes, by using them under tsc.
package tooltypes

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	// The command runs in another process, which the test cache cannot see. This ties the two.
	_ "github.com/synapsegen/synapsegen/internal/generator/tools"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

// A use is one line of TypeScript, which must compile unless it is bad.
type use struct {
	code   string
	bad    bool
	schema string // shown if tsc disagrees
}

// give uses a literal as the "input" or the "output" of a tool.
func give(tool, side, literal string) string {
	return fmt.Sprintf("is<Tools[%q][%q]>(%s);", tool, side, literal)
}

// writeTypes runs `synapsegen tools` on a source, and returns the folder that holds tools.ts.
func writeTypes(t *testing.T, source ...string) string {
	t.Helper()
	out := t.TempDir()
	testkit.Run(t, testkit.Root(), append([]string{"go", "run", "./cmd/synapsegen", "tools", "--out", out}, source...)...)
	return filepath.Join(out, "ts")
}

// saved returns the flags that read a reply to tools/list from a file.
func saved(t *testing.T, reply string) []string {
	t.Helper()
	return []string{"--from", testkit.Write(t, filepath.Join(t.TempDir(), "tools.json"), reply)}
}

const preamble = `import type { Tools } from "./tools.js";
declare function is<T>(value: T): T;
`

var diagnostic = regexp.MustCompile(`(?m)^uses\.ts\((\d+),\d+\): (.*)\n(?: .*\n)*`)

// check runs tsc once over all uses, and reports those that it judges wrongly.
func check(t *testing.T, dir string, uses []use) {
	t.Helper()
	var source strings.Builder
	source.WriteString(preamble)
	for _, u := range uses { // two lines each, so that a line number finds its use
		if u.bad {
			source.WriteString("// @ts-expect-error")
		}
		source.WriteString("\n" + u.code + "\n")
	}
	testkit.Write(t, filepath.Join(dir, "uses.ts"), source.String())
	out, err := testkit.TSC(t, dir, []string{"*.ts"}, "--pretty", "false")
	if err == nil {
		return
	}
	var reports []report
	seen := map[int]bool{}
	for _, match := range diagnostic.FindAllStringSubmatch(out, -1) {
		line, _ := strconv.Atoi(match[1])
		if i := max(0, line-1-strings.Count(preamble, "\n")) / 2; !seen[i] {
			seen[i] = true
			reports = append(reports, report{uses[i], match[2]})
		}
	}
	t.Errorf("tsc: %v, with %d of %d uses judged wrongly\n%.2000s\n%s", err, len(reports), len(uses),
		diagnostic.ReplaceAllString(out, ""), shortest(reports))
}

// A report is a use that tsc judged wrongly.
type report struct {
	use
	message string
}

// shortest prints the dozen shortest reports, with no schema twice.
func shortest(reports []report) string {
	slices.SortStableFunc(reports, func(a, b report) int {
		return cmp.Compare(len(a.schema)+len(a.code), len(b.schema)+len(b.code))
	})
	var printed []string
	seen := map[string]bool{}
	for _, r := range reports {
		if key := cmp.Or(r.schema, r.code); !seen[key] && len(printed) < 12 {
			seen[key] = true
			printed = append(printed, fmt.Sprintf("%s\n%.300s\n%s", r.code, r.message, r.schema))
		}
	}
	return strings.Join(printed, "\n\n")
}

func toJSON(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}
