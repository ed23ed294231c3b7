package check

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/shared/output"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/secret"
)

// IndexName is the page, in the folder of screenshots, that shows them side by side.
const IndexName = "index.html"

// marker tells our index page from a user's own.
const marker = `<meta name="generator" content="synapsegen check">`

//go:embed gallery.html.tmpl
var galleryTemplate string

// claimFolder fails now, and not after every view has been mounted, if the pictures cannot go to dir.
func claimFolder(dir string) error {
	index := filepath.Join(dir, IndexName)
	if page, err := os.ReadFile(index); err == nil && !bytes.Contains(page, []byte(marker)) {
		return problem.Problem{
			File:   index,
			Text:   "--screenshots would replace this file, which check did not write",
			Remedy: "Name another folder.",
		}
	}
	return os.MkdirAll(dir, 0o777)
}

type gallery struct {
	Sections []section
	Total    int
	Flagged  []figure // those with findings
}

type section struct {
	Tool, View, Args string
	Callable         bool
	Unanswered       bool // its call gave no result
	Figures          []figure
}

type figure struct {
	Tool, Host, Theme string
	Anchor            string
	Tried             bool
	Waiting           bool   // it was to replay a result, and there is none
	File              string // empty if there is no picture
	Findings          []finding.Finding
}

// Verdict sums up the findings.
func (f figure) Verdict() string {
	if !f.Tried {
		return "not checked"
	}
	var parts []string
	for _, severity := range []finding.Severity{finding.Error, finding.Warning} {
		n := 0
		for _, each := range f.Findings {
			if each.Severity == severity {
				n++
			}
		}
		if n == 1 {
			parts = append(parts, "1 "+string(severity))
		} else if n > 1 {
			parts = append(parts, fmt.Sprintf("%d %ss", n, severity))
		}
	}
	if f.Waiting {
		return strings.Join(append(parts, "not checked with a result"), ", and ")
	}
	if parts == nil && f.Findings != nil {
		return "only allowed findings"
	}
	return cmp.Or(strings.Join(parts, " and "), "no findings")
}

func writeGallery(dir string, subjects []*subject, secrets *secret.Set) error {
	files, taken := map[string][]byte{}, map[string]bool{}
	pictures := map[string]bool{} // "a-b" under "c" must differ from "a" under "b-c"
	var all gallery
	for _, s := range subjects {
		stem := unique(safeName(s.tool.Name), taken)
		shown := section{Tool: s.tool.Name, View: s.tool.ResourceURI, Args: secrets.MaskJSON(string(s.args)), Callable: canOpen(s.tool)}
		shown.Unanswered = s.args != nil && s.mounts[0].result == nil
		for i, m := range s.mounts {
			all.Total++
			f := figure{Tool: s.tool.Name, Anchor: fmt.Sprint("picture-", all.Total), Tried: m.done, Host: m.host, Theme: m.theme()}
			f.Waiting = shown.Unanswered && i > 0
			for _, each := range m.findings {
				f.Findings = append(f.Findings, each.Masked(secrets))
			}
			if m.picture != nil {
				f.File = unique(fmt.Sprintf("%s-%s-%s", stem, safeName(f.Host), f.Theme), pictures) + ".png"
				files[filepath.Join(dir, f.File)] = m.picture
			}
			if len(f.Findings) > 0 {
				all.Flagged = append(all.Flagged, f)
			}
			shown.Figures = append(shown.Figures, f)
		}
		all.Sections = append(all.Sections, shown)
	}
	var page bytes.Buffer
	lines := func(text string) string { return strings.TrimSuffix(escapeLines("", text), "\n") }
	index := template.Must(template.New("").Funcs(template.FuncMap{"plain": problem.Escape, "lines": lines}).Parse(galleryTemplate))
	if err := index.Execute(&page, all); err != nil {
		return err
	}
	files[filepath.Join(dir, IndexName)] = page.Bytes()
	return output.Replace(files)
}

var unsafeInName = regexp.MustCompile(`^-|[^A-Za-z0-9_-]+`)

// safeName turns the name of a tool or a profile into one that every file system takes.
func safeName(name string) string {
	return fmt.Sprintf("%.80s", unsafeInName.ReplaceAllString(name, "_"))
}

// unique returns a name that differs from those taken in more than case, and takes it.
func unique(base string, taken map[string]bool) string {
	stem := base
	for n := 2; taken[strings.ToLower(stem)]; n++ {
		stem = fmt.Sprint(base, "-", n)
	}
	taken[strings.ToLower(stem)] = true
	return stem
}
