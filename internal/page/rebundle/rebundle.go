// Package rebundle knows the bundled pages under a folder, and the files that they were built from.
package rebundle

import (
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/shared/realpath"
)

// A Set holds the bundled pages under a folder. Its paths are absolute, and have no links.
type Set struct {
	dir  string
	spec func() (bundle.Spec, error)

	mu           sync.Mutex
	pages        map[string]*page // by output; nil until first used
	onUnknown    func() bool
	cssVariables []string
}

// A page is one output of bundle.
type page struct {
	out, source string
	header      string                  // the source as the output spells it
	listed      bool                    // the project file names it, so it needs no output to be known
	gone        bool                    // the output was deleted, though a server may still hold it
	versions    map[digest]*fingerprint // every bundle of it that a server may hold
	built       *bundle.Page            // the last build
	builtAt     time.Time
	newest      string // the last bundle that Rebuild made
	rewritten   bool   // whether Rebuild has ever changed the output
	err         error  // of the last Rebuild
}

// Find returns the pages under dir, to be built with the values of --spec and --rename. It reads
// nothing until it is used.
func Find(dir, spec string, renames ...string) *Set {
	return &Set{dir: realpath.Of(dir), spec: sync.OnceValues(func() (bundle.Spec, error) { return bundle.LoadSpec(spec, renames...) })}
}

// SetCSSVariables sets the value of the key css-variables. If it differs, the next Rebuild builds every page.
func (s *Set) SetCSSVariables(names []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Equal(s.cssVariables, names) {
		s.cssVariables = names
		for _, p := range s.pages {
			p.built = nil
		}
	}
}

// Dir returns the folder that was searched.
func (s *Set) Dir() string { return s.dir }

// all returns the pages, sorted by output.
func (s *Set) all() []*page {
	if s.pages == nil {
		s.pages = map[string]*page{}
		Walk(s.dir, nil, func(_ string, files []string) bool {
			for _, file := range files {
				s.read(file)
			}
			return true
		})
	}
	var all []*page
	for _, out := range slices.Sorted(maps.Keys(s.pages)) {
		if !s.pages[out].gone {
			all = append(all, s.pages[out])
		}
	}
	return all
}

// List replaces the pages that the project file names, given as each output's source.
func (s *Set) List(sources map[string]string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.all() {
		if p.listed && sources[p.out] == "" {
			p.listed, p.gone = false, true
		}
	}
	for out, source := range sources {
		if p := s.pages[out]; p == nil || p.source != source {
			s.pages[out] = &page{out: out, source: source, versions: map[digest]*fingerprint{}}
		}
		if p := s.pages[out]; !p.listed {
			p.listed, p.gone = true, false
			s.read(out)
			s.removeFormer(p)
		}
	}
}

// removeFormer keeps a server from going on with a page under its old name, where no edit would show.
func (s *Set) removeFormer(p *page) {
	if former := bundle.FormerOutput(p.source, p.out); former != "" && os.Remove(former) == nil {
		delete(s.pages, former)
	}
}

// Reread takes note of a changed file, and reports whether it was an output before and still is one.
func (s *Set) Reread(path string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	was := slices.Contains(s.all(), s.pages[path])
	return s.read(path) && was
}

// read records what is at path, and reports whether it is an output.
func (s *Set) read(path string) bool {
	p, html := s.pages[path], readBundle(path)
	header, ok := bundle.Source(html)
	if p != nil && p.listed {
		if ok {
			p.header = header
			p.remember(html)
		}
		return true
	}
	if !ok {
		if p != nil {
			p.gone = true
		}
		return false
	}
	if p == nil || p.header != header {
		source := header
		if !filepath.IsAbs(source) {
			source = filepath.Join(filepath.Dir(path), source)
		}
		if _, err := os.Stat(source); err != nil { // a copy of an output, or an orphan
			delete(s.pages, path)
			return false
		}
		p = &page{out: path, source: source, header: header, versions: map[digest]*fingerprint{}}
		s.pages[path] = p
	}
	p.gone = false
	p.remember(html)
	return true
}

// readBundle returns the text of a file that bundle wrote, or "". It reads only the start of another.
func readBundle(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || filepath.Ext(path) != ".html" {
		return ""
	}
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = f.Close() }()
	start, _ := io.ReadAll(io.LimitReader(f, 4096))
	if _, ok := bundle.Source(string(start)); !ok {
		return ""
	}
	rest, _ := io.ReadAll(f)
	return asBundled(string(start) + string(rest))
}

// asBundled undoes what a checkout on Windows does to a file. No line or column of the page's own moves.
func asBundled(html string) string {
	return strings.ReplaceAll(strings.TrimPrefix(html, "\ufeff"), "\r\n", "\n")
}

// namedBy returns the pages whose header the HTML has, with those that were rewritten first.
func (s *Set) namedBy(html string) []*page {
	header, ok := bundle.Source(html)
	if !ok {
		return nil
	}
	var named []*page
	for _, p := range s.all() {
		switch {
		case p.header != header:
		case p.rewritten:
			named = slices.Insert(named, 0, p)
		default:
			named = append(named, p)
		}
	}
	return named
}
