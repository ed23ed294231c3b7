package rebundle

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/realpath"
)

// A Staleness is a way in which a served page is not what its sources give.
type Staleness int

// The ways. Those that say "may" are only likely.
const (
	Fresh        Staleness = iota // or there are no sources to judge by
	Edited                        // the sources give another page than the one on disk
	Broken                        // they do not bundle
	OtherClient                   // their client is from another spec
	OtherBundler                  // the page on disk may differ only because another bundler made it
	Older                         // the server holds another page than the one on disk
	MaybeOlder                    // it may, or it edits the page, or has one of the same name
)

// A Verdict says whether a served page is stale.
type Verdict struct {
	Staleness
	Page, Source string          // paths from the working folder
	Problem      problem.Problem // the first one, for Broken and OtherClient
}

// An Audit compares served pages with their sources. It writes nothing, and is safe for concurrent use.
type Audit struct {
	Dir          string // where the bundled pages are
	Spec         string // as for bundle.LoadSpec
	Renames      []string
	CSSVariables []string

	// What is known of the server tells a page that it has edited from an older one.
	Unrelated bool   // it may have been built from other sources than those in Dir
	Rebuilt   bool   // it was compiled for this run
	Program   string // the path of its executable, if known

	mu       sync.Mutex
	outputs  map[string][]string // by header
	embedded map[string]bool     // by the stamp of Program, and a text
}

// An output is a bundled page on disk.
type output struct{ path, source, html string }

// Judge compares a page, as the server gave it, with the one on disk, and that with its sources.
func (a *Audit) Judge(served string) Verdict {
	served = asBundled(served)
	named := a.named(served)
	if named == nil {
		return Verdict{}
	}
	for _, is := range []func(served, html string) bool{isRendered, isExtended} {
		var verdicts []Verdict
		for _, o := range named {
			if is(served, o.html) && (isRendered(served, o.html) || !a.embedsOther(o)) {
				verdicts = append(verdicts, a.judgeOutput(o))
			}
		}
		if verdicts != nil { // of pages that are alike, any may be the server's
			return slices.MinFunc(verdicts, func(v, w Verdict) int { return int(v.Staleness - w.Staleness) })
		}
	}
	o := slices.MaxFunc(named, func(o, p output) int { return likeness(served, o.html) - likeness(served, p.html) })
	if a.Unrelated || len(named) > 1 && !a.Rebuilt {
		return o.verdict(MaybeOlder)
	}
	v := a.judgeOutput(o)
	switch {
	case v.Staleness != Fresh && v.Staleness != OtherBundler, a.Rebuilt, a.embeds(o.html):
		return v
	case a.embedsOther(o), !hasCodeOf(served, o.html):
		return o.verdict(Older)
	}
	return o.verdict(MaybeOlder)
}

// named returns the pages on disk that have the header of a served one, and whose source is there.
func (a *Audit) named(served string) (named []output) {
	header, ok := bundle.Source(served)
	if !ok {
		return nil
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.outputs == nil {
		a.outputs, a.embedded = map[string][]string{}, map[string]bool{}
		Walk(realpath.Of(a.Dir), nil, func(_ string, files []string) bool {
			for _, path := range files {
				if header, ok := bundle.Source(readBundle(path)); ok {
					a.outputs[header] = append(a.outputs[header], path)
				}
			}
			return true
		})
	}
	for _, path := range a.outputs[header] {
		o := output{path, header, readBundle(path)}
		if !filepath.IsAbs(header) {
			o.source = filepath.Join(filepath.Dir(path), header)
		}
		if _, err := os.Stat(o.source); err == nil && o.html != "" {
			named = append(named, o)
		}
	}
	return named
}

func (o output) verdict(s Staleness) Verdict {
	return Verdict{Staleness: s, Page: filepath.ToSlash(fromHere(o.path)), Source: filepath.ToSlash(fromHere(o.source))}
}

func fromHere(path string) string {
	if rel, err := filepath.Rel(realpath.Of("."), path); err == nil {
		return rel
	}
	return path
}

// judgeOutput compares a page on disk with what its sources give.
func (a *Audit) judgeOutput(o output) Verdict {
	built, err := a.build(o)
	fault := func(s Staleness, p problem.Problem) Verdict {
		v := o.verdict(s)
		v.Problem = p
		return v
	}
	if err != nil {
		return fault(Broken, problem.Problem{Text: err.Error()})
	}
	revision, body := bundle.CutHeader(o.html)
	_, want := bundle.CutHeader(asBundled(built.HTML))
	other, same := built.OtherClient(), len(built.Errors) == 0 && body == want
	switch {
	case other != nil && (same || a.Spec != ""):
		return fault(OtherClient, other[0])
	case same:
		return o.verdict(Fresh)
	case revision != bundle.Revision:
		return o.verdict(OtherBundler)
	case len(built.Errors) > 0:
		return fault(Broken, built.Errors[0])
	}
	return o.verdict(Edited)
}

// builds keeps each page's last build for the whole process, since every test starts a host of its own.
var builds = struct {
	sync.Mutex
	specs map[string]bundle.Spec
	pages map[string]stampedPage
}{specs: map[string]bundle.Spec{}, pages: map[string]stampedPage{}}

type stampedPage struct {
	*bundle.Page
	stamp string
}

// build bundles a page again only if one of its files has changed.
func (a *Audit) build(o output) (_ *bundle.Page, err error) {
	builds.Lock()
	defer builds.Unlock()
	here, specKey := realpath.Of("."), fmt.Sprintf("%q %q", a.Spec, a.Renames)
	if stamp := stampOf(nil, a.Spec); stamp != "" { // it is a path
		specKey += here + stamp
	}
	key := fmt.Sprintf("%q %q %q %q %q", specKey, a.CSSVariables, here, o.path, o.source)
	if last, ok := builds.pages[key]; ok && last.stamp == stampOf(last.Files, o.path) {
		return last.Page, nil
	}
	spec, ok := builds.specs[specKey]
	if !ok {
		if spec, err = bundle.LoadSpec(a.Spec, a.Renames...); err != nil {
			return nil, err
		}
		builds.specs[specKey] = spec
	}
	spec.External = a.CSSVariables
	built := bundle.Build(fromHere(o.source), o.path, spec)
	builds.pages[key] = stampedPage{built, stampOf(built.Files, o.path)}
	return built, nil
}

// stampOf changes when one of the files does. The output stands in for what a build does not list,
// such as a package that was installed since.
func stampOf(files []string, out string) string {
	var stamp []byte
	for _, path := range append(slices.Clip(files), out) {
		if info, err := os.Stat(path); err == nil {
			stamp = fmt.Appendln(stamp, path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return string(stamp)
}

// embeds reports whether the server's executable holds a text, with either kind of line end.
func (a *Audit) embeds(text string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	key := stampOf(nil, a.Program) + text
	if _, known := a.embedded[key]; !known {
		program, _ := os.ReadFile(a.Program) // one that cannot be read tells nothing
		a.embedded[key] = bytes.Contains(program, []byte(text)) || bytes.Contains(program, []byte(strings.ReplaceAll(text, "\n", "\r\n")))
	}
	return a.embedded[key]
}

// embedsOther reports whether the executable holds another version of a page.
func (a *Audit) embedsOther(o output) bool {
	header, _, _ := strings.Cut(o.html, "-->")
	return a.embeds(header) && !a.embeds(o.html)
}
