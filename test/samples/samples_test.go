// Package samples compiles every go block of the README and of the pages under docs.
//
// A block with a package clause is compiled as it stands, except that a path ending in /mcpapps
// imports a freshly generated package, and that it may use a tool handler among the givens.
// Any other block is a fragment, which may mix declarations
// and statements; see fragment_test.go for what it may take for granted.
//
// A block uses go-sdk. If it has lines such as "// server: mcp-go", it is compiled once for each
// of them: the part above the first such line, and then that line's own part.
package samples

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/gen"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

// module has the requirements of test/servers, which has both MCP libraries.
const module = "github.com/synapsegen/synapsegen/test/servers"

type sample struct {
	page   string
	line   int // of its first line of code
	server string
	code   string
}

var (
	goBlock       = regexp.MustCompile("(?ms)^([ \t]*)```go(?:lang)?\\b[^\n]*\n(.*?)^[ \t]*```")
	serverLine    = regexp.MustCompile(`(?m)^// server: (\S+)$`)
	packageClause = regexp.MustCompile(`(?m)^package \w+`)
	generatedPath = regexp.MustCompile(`"[\w./-]+/mcpapps"`)
	embedLine     = regexp.MustCompile(`(?m)^//go:embed (\S+)$`)
	unusedError   = regexp.MustCompile(`declared and not used|imported (as \w+ )?and not used`)
)

func samplesOf(page, text string) []sample {
	var samples []sample
	for _, at := range goBlock.FindAllStringSubmatchIndex(text, -1) {
		indent, line := text[at[2]:at[3]], 1+strings.Count(text[:at[4]], "\n")
		code := strings.ReplaceAll("\n"+text[at[4]:at[5]], "\n"+indent, "\n")[1:]
		parts := serverLine.Split(code, -1)
		if len(parts) == 1 {
			samples = append(samples, sample{page, line, "go-sdk", code})
		}
		skipped := "" // blank lines in place of other servers' parts, to keep the line numbers
		for i, marker := range serverLine.FindAllStringSubmatch(code, -1) {
			samples = append(samples, sample{page, line, marker[1], parts[0] + skipped + parts[i+1]})
			skipped += strings.Repeat("\n", strings.Count(parts[i+1], "\n"))
		}
	}
	return samples
}

// compile returns the compiler's errors, which name the page and the line.
func compile(t *testing.T, samples []sample) []string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range []string{"go.mod", "go.sum"} {
		text := testkit.Read(t, testkit.Root("test", "servers", name))
		testkit.Write(t, filepath.Join(dir, name), strings.Replace(text, "=> ../..", fmt.Sprintf("=> %q", testkit.Root()), 1))
	}
	generated := map[string]bool{}
	for i, s := range samples {
		if !generated[s.server] {
			generate(t, filepath.Join(dir, s.server, "mcpapps"), s.server)
			generated[s.server] = true
		}
		folder, source := "whole", s.at(0)+generatedPath.ReplaceAllString(s.code, fmt.Sprintf("%q", s.generatedPackage()))+s.readersHandlers()
		if !packageClause.MatchString(s.code) {
			folder, source = "fragments", s.completed()
		}
		folder = filepath.Join(dir, "samples", folder, fmt.Sprint("s", i))
		testkit.Write(t, filepath.Join(folder, "sample.go"), source)
		for _, embedded := range embedLine.FindAllStringSubmatch(s.code, -1) {
			testkit.Write(t, filepath.Join(folder, embedded[1]), "")
		}
	}
	// Listing export data compiles each package, and links none.
	out, err := testkit.Try(dir, "go", "list", "-export", "-gcflags=-e", "-f", "{{/* errors only */}}", "./samples/...")
	if err != nil && !strings.Contains(out, "# "+module) {
		t.Fatalf("%v\n%s", err, out)
	}
	var errs []string
	inFragment := false
	for line := range strings.Lines(out) {
		switch {
		case strings.HasPrefix(line, "# "):
			inFragment = strings.Contains(line, "/fragments/")
		case strings.HasPrefix(line, "go: downloading "), inFragment && unusedError.MatchString(line):
		default:
			errs = append(errs, strings.TrimSpace(line))
		}
	}
	return errs
}

func generate(t *testing.T, out, server string) {
	t.Helper()
	files, _, err := gen.Generate(gen.Options{Spec: "2026-01-26", Out: out, Server: server, Targets: []string{"go", "iife", "markdown"}})
	if err == nil {
		err = files.Write()
	}
	if err != nil {
		t.Fatal(err)
	}
}

func (s sample) generatedPackage() string { return module + "/" + s.server + "/mcpapps" }

// at returns a directive that places the next line so many lines into the block.
func (s sample) at(offset int) string { return fmt.Sprintf("//line /%s:%d\n", s.page, s.line+offset) }

// brokenPage is compiled with the docs, to show that a fault in each kind of block is noticed.
const brokenPage = `~~~go
unused := mcpapps.Gone
~~~
~~~go
package main
func main() { unused := 1 }
~~~
~~~go
// server: go-sdk
mcp.AddTool(server, &mcp.Tool{}, getForecast)
// server: mcp-go
mcp.AddTool(server, &mcp.Tool{}, getForecast)
~~~
`

func TestSamplesCompile(t *testing.T) {
	var samples []sample
	for _, top := range []string{"README.md", "docs"} {
		err := fs.WalkDir(os.DirFS(testkit.Root()), top, func(page string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(page, ".md") {
				samples = append(samples, samplesOf(page, testkit.Read(t, testkit.Root(page)))...)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if len(samples) == 0 {
		t.Fatal("found no samples")
	}
	var noticed []string
	for _, err := range compile(t, append(samples, samplesOf("broken.md", strings.ReplaceAll(brokenPage, "~", "`"))...)) {
		switch {
		case strings.Contains(err, "broken.md:"):
			noticed = append(noticed, err)
		case strings.Contains(err, "undefined: "):
			t.Errorf("%s (if the reader is to supply it, add it to givens in fragment_test.go)", err)
		default:
			t.Error(err)
		}
	}
	testkit.WantAll(t, noticed, "broken.md:2: undefined: mcpapps.Gone", "broken.md:6: declared and not used", "broken.md:12: undefined: mcp.AddTool")
}
