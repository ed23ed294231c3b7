package released

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

// releasedTypes is the file that holds a release's ts/types.ts.
const releasedTypes = "released-types.ts"

func generateTypeScript(t *testing.T, program string) (dir string) {
	dir = t.TempDir()
	testkit.Run(t, dir, program, "generate", "--out", ".", "--targets", "ts,iife,react")
	return dir
}

// mustTypeCheck compiles a release's program.ts against what program generates. Each type of the spec
// must also fit the released one in both directions, which allows new optional members.
func mustTypeCheck(t *testing.T, program, release string) {
	dir := generateTypeScript(t, program)
	if err := os.Symlink(testkit.Root("node_modules"), filepath.Join(dir, "node_modules")); err != nil { // for React's types
		t.Fatal(err)
	}
	types := testkit.Read(t, filepath.Join(release, releasedTypes))
	source := testkit.Read(t, filepath.Join(release, "program.ts"))
	for _, match := range declaredType.FindAllStringSubmatch(types, -1) {
		source += fmt.Sprintf("some<client.%s>() satisfies spec.%[1]s;\nsome<spec.%[1]s>() satisfies client.%[1]s;\n", match[1])
	}
	testkit.Write(t, filepath.Join(dir, releasedTypes), types)
	testkit.Write(t, filepath.Join(dir, "program.ts"), source)
	if text, err := testkit.TSC(t, dir, []string{"program.ts", "*.d.ts"}); err != nil {
		t.Errorf("a program written against the release no longer type-checks: %v\n%.4000s", err, text)
	}
}

var commentOrBlankLine = regexp.MustCompile(`(?m)^ *(/\*\*.*|\*.*|//.*)?\n`)

func freezeTypes(t *testing.T, program, release string) {
	types := testkit.Read(t, filepath.Join(generateTypeScript(t, program), "ts", "types.ts"))
	testkit.Write(t, filepath.Join(release, releasedTypes), commentOrBlankLine.ReplaceAllString(types, ""))
}
