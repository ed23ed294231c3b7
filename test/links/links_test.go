// Package links checks that the links of the Markdown files, and the source's mentions of the manual, lead somewhere.
package links

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

var (
	codeBlock = regexp.MustCompile("(?ms)^ *```.*?^ *```$")
	heading   = regexp.MustCompile(`(?m)^#+ (.*)$`)
	// GitHub drops these from a heading's anchor.
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
	link        = regexp.MustCompile(`\]\(([^)\s:]+)\)`)
	// After a comma, it is a citation of another repository's page, as in "owner/name, docs/page.md".
	mention = regexp.MustCompile(`(?m)(?:^|[^,] |[^\w/ ])(docs/[\w-]+\.md(?:#[\w-]+)?)`)
)

// targets returns what a file points to, as paths from the root with any anchor.
func targets(name, text string) (found []string) {
	if path.Ext(name) != ".md" {
		for _, match := range mention.FindAllStringSubmatch(text, -1) {
			found = append(found, match[1])
		}
		return found
	}
	for _, match := range link.FindAllStringSubmatch(codeBlock.ReplaceAllString(text, ""), -1) {
		if strings.HasPrefix(match[1], "#") {
			found = append(found, name+match[1])
		} else {
			found = append(found, path.Join(path.Dir(name), match[1]))
		}
	}
	return found
}

func exists(files fs.FS, target string) bool {
	name, anchor, hasAnchor := strings.Cut(target, "#")
	if !hasAnchor {
		_, err := fs.Stat(files, name)
		return err == nil
	}
	text, _ := fs.ReadFile(files, name)
	headings := heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(string(text), ""), -1)
	return slices.ContainsFunc(headings, func(match []string) bool {
		return anchor == strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")
	})
}

func broken(files fs.FS, names []string) (faults []string) {
	for _, name := range names {
		text, _ := fs.ReadFile(files, name) // Git also lists a file that was just deleted
		for _, target := range targets(name, string(text)) {
			if !exists(files, target) {
				faults = append(faults, fmt.Sprintf("%s: %s", name, target))
			}
		}
	}
	return faults
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	listed := testkit.Run(t, testkit.Root(), "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", ":!test/links")
	testkit.WantAll(t, listed, "README.md")
	for _, fault := range broken(os.DirFS(testkit.Root()), strings.Split(listed, "\x00")) {
		t.Errorf("%s leads nowhere", fault)
	}
}

func TestABrokenLinkIsNoticed(t *testing.T) {
	files := fstest.MapFS{
		"docs/a.md": {Data: []byte("# What `build` does\n```sh\n# comment\nf[0](x)\n```\n" +
			"[1](#what-build-does) [2](../main.go) [3](https://example.com) [4](b.md) [5](a.md#comment)")},
		"main.go": {Data: []byte(`// See docs/a.md#what-build-does, or "docs/a.md#gone". From owner/name, docs/theirs.md.`)},
	}
	got := broken(files, []string{"docs/a.md", "main.go"})
	if want := []string{"docs/a.md: docs/b.md", "docs/a.md: docs/a.md#comment", "main.go: docs/a.md#gone"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
