// Package bundle turns an HTML page and the files that it uses into one self-contained page.
package bundle

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
	"github.com/synapsegen/synapsegen/templates/go/render"
)

// A Spec is what building needs of the MCP Apps spec. One serves any number of builds.
type Spec struct {
	generator.PageSpec
	External []string // the value of css-variables: names that the spec lacks, and that are set elsewhere
	Stated   bool     // the user has named the spec, so a page's client must be from it
}

// A Page is the result of a build.
type Page struct {
	Entry
	// HTML is empty if there are Errors.
	HTML string
	// Files holds the absolute paths that the build read or found missing, even if it failed.
	Files            []string
	Warnings, Errors problem.List
	// Needs lists what the server must declare for the page's remote URLs.
	Needs []Need
	// TSConfig is the absolute path of the tsconfig.json that applies to the page's scripts, or "".
	TSConfig string
	Inlines  []Inline
	// Clients holds the stamp of each generated client that the page uses, by the name of its file.
	Clients map[string]generator.Stamp

	pieces    []*piece
	source    *file
	generated map[string]*file
	sums      map[string]digest // of the Files, as they were before the build read them
	policy    wire.Policy
}

// A build holds the state of one page's build.
type build struct {
	spec   Spec
	page   *file
	pieces []*piece

	imports        map[string]string // the page's import map
	modules        []module
	typed          []typedScript
	hasPlainScript bool   // whether an inline script states no language
	headEnd        *piece // the place for the CSS that scripts import
	client         clientUse
	config         string // the tsconfig.json of its scripts
	dropsFiles     bool   // whether the author's package.json lets esbuild skip imports
	relativeNames  bool   // whether messages name files from the working directory

	importPaths       sync.Map // each path that was imported, as it is written
	unknownExtensions sync.Map // of the imported files that we have no loader for

	mu               sync.Mutex // guards the rest, since esbuild calls plugins concurrently
	files            map[string]digest
	sources          map[string]source
	generated        map[string]*file // the files that synapsegen wrote, by absolute path
	needs            map[Need]bool
	directives       []directive // Tailwind's
	warnings, errors problem.List
}

func newBuild(spec Spec, relativeNames bool) *build {
	return &build{
		spec: spec, relativeNames: relativeNames,
		files: map[string]digest{}, sources: map[string]source{}, generated: map[string]*file{}, needs: map[Need]bool{},
	}
}

// Build bundles the page at source in memory. out is the path that the result is meant for, which
// only its header depends on.
func Build(source, out string, spec Spec) *Page {
	b := newBuild(spec, !filepath.IsAbs(source))
	if err := b.run(disk.Real(source)); err != nil {
		b.report(Position{File: source}, err)
	}
	clients := b.checkStamps()
	page := &Page{
		Entry:     Entry{source, out},
		Clients:   clients,
		Inlines:   b.inlines(),
		sums:      b.files,
		policy:    spec.Policy,
		Files:     slices.Sorted(maps.Keys(b.files)),
		generated: b.generated,
		TSConfig:  b.config,
		Warnings:  b.warnings.Sorted(),
		Errors:    b.errors.Sorted(),
		Needs:     slices.SortedFunc(maps.Keys(b.needs), func(a, b Need) int { return strings.Compare(a.Key+a.Origin, b.Key+b.Origin) }),
	}
	if len(page.Errors) > 0 {
		return page
	}
	if b.client.isOwn() {
		b.pieces = append([]*piece{{text: render.NoScriptMarker}}, b.pieces...)
	}
	page.source, page.pieces = b.page, append([]*piece{{text: header(b.page.path, out, joinPieces(b.pieces))}}, b.pieces...)
	page.HTML = joinPieces(page.pieces)
	return page
}

// TypeScript returns the author's own TypeScript files among those that the page was built from.
func (p *Page) TypeScript() []string { return p.ownFiles(".ts", ".tsx", ".mts", ".cts") }

// JavaScript is TypeScript for that language.
func (p *Page) JavaScript() []string { return p.ownFiles(".js", ".mjs", ".cjs") }

func (p *Page) ownFiles(extensions ...string) (paths []string) {
	for _, path := range p.Files {
		if slices.Contains(extensions, extension(path)) && !isInstalled(path) && disk.IsFile(path) && p.generated[path] == nil {
			paths = append(paths, path)
		}
	}
	return paths
}

func (b *build) run(source string) (err error) {
	if b.page, err = b.readText(source); err != nil {
		return err
	}
	if from := SourceOf(source, b.page.text); from != "" {
		return problem.Problem{File: b.page.name, Text: "this page is already bundled", Remedy: "Name its source instead: " + b.name(from)}
	}
	if strings.TrimSpace(b.page.text) == "" {
		return errors.New("the page is empty")
	}
	b.addSource(b.page, inHTML)
	b.readDocument()
	b.bundleModules()
	if b.typed != nil && b.config == "" {
		b.config = b.tsconfig(filepath.Dir(source))
	}
	b.ensureHead()
	b.checkClient()
	b.checkTailwind()
	b.checkReact()
	if len(b.errors) == 0 { // a file that failed to load may be the one that defines a variable
		b.checkVariables()
	}
	return nil
}

func (b *build) fail(at Position, text, remedy string) { b.note(&b.errors, at, text, remedy) }

func (b *build) warn(at Position, text, remedy string) { b.note(&b.warnings, at, text, remedy) }

func (b *build) note(list *problem.List, at Position, text, remedy string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	*list = append(*list, problem.Problem{File: at.File, Place: at.place(), Text: text, Remedy: remedy})
}

// report records an error at a position, unless it knows a better one.
func (b *build) report(at Position, err error) {
	var p problem.Problem
	switch {
	case !errors.As(err, &p):
		b.fail(at, err.Error(), "")
	case p.File == "":
		b.fail(at, p.Text, p.Remedy)
	default:
		b.mu.Lock()
		defer b.mu.Unlock()
		b.errors = append(b.errors, p)
	}
}
