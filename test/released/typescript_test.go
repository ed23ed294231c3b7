package released

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

// tsc has no API to ask, so each probe is a type error whose text spells out a type's members.
const probes = `import type * as client from "./ts/index.js";
type Declared<T> = keyof { [K in keyof T as string extends K ? never : K]: 0 };
type Members<T> = [T] extends [string] ? T : [T] extends [object] ? Declared<T> : never;
type Probe<N extends string, T> = 0 extends 1 & T ? never : ` + "`@${N}` | `@${N}.${Members<T> & string}`" + `;
declare function show<T>(): [T];
`

var (
	declaredType = regexp.MustCompile(`(?m)^export (?:type|interface|class) (\w+)`)
	probed       = regexp.MustCompile(`"@([^"]+)"`)
)

// clientAPI lists what ts/index.ts and the two scripts' declarations offer: values, types, and each
// type's members or strings.
func clientAPI(t *testing.T, dir string) []string {
	source := []string{probes}
	probe := func(name, expression string) {
		source = append(source, fmt.Sprintf("show<Probe<%q, %s>>() satisfies 0;", name, expression))
	}
	probe("exports", "typeof client")
	probe("SynapseUI.ToolCallError", "SynapseUI.ToolCallError")
	for _, global := range []string{"SynapseUI", "Synapse"} {
		probe(global, fmt.Sprintf("Window[%q]", global))
		probe(global+".Client", global+".Client")
	}
	paths, _ := filepath.Glob(filepath.Join(dir, "ts", "*.ts"))
	for _, path := range paths {
		for _, match := range declaredType.FindAllStringSubmatch(testkit.Read(t, path), -1) {
			// A probe shows nothing if index.ts lacks the type, or the arguments do not fit it.
			for _, arguments := range []string{"", "<never>", "<never, never>"} {
				probe(match[1], "client."+match[1]+arguments)
			}
		}
	}
	testkit.Write(t, filepath.Join(dir, "probes.ts"), strings.Join(source, "\n"))
	text, _ := testkit.TSC(t, dir, []string{"probes.ts", "*.d.ts"}, "--noErrorTruncation")
	var list []string
	for _, match := range probed.FindAllStringSubmatch(text, -1) {
		list = append(list, match[1])
	}
	if list == nil {
		t.Fatalf("tsc showed nothing: %.2000s", text)
	}
	return list
}
