package rebundle

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/realpath"
)

// Rebuild bundles and writes each page that uses a changed file or folder, or that has no good build
// yet. It reports whether any page now differs.
func (s *Set) Rebuild(changed []string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	all := s.all()
	differs := make([]bool, len(all))
	var running sync.WaitGroup
	for i, p := range all {
		// A failed build cannot name the file that would mend it: "./a" may become a.ts or a/index.js.
		if p.newest == "" || p.built == nil || p.err != nil || p.listed && isMissing(p.out) || slices.ContainsFunc(changed, p.uses) {
			running.Go(func() { differs[i], p.err = s.rebuild(p) })
		}
	}
	running.Wait()
	return slices.Contains(differs, true)
}

func (s *Set) rebuild(p *page) (differs bool, err error) {
	if err := s.build(p); err != nil {
		return false, err
	}
	html := p.built.HTML
	differs = html != readBundle(p.out) || p.newest != "" && html != p.newest
	p.newest, p.rewritten = html, p.rewritten || differs
	p.header, _ = bundle.Source(html)
	p.remember(html)
	files := bundle.Set(filepath.Dir(p.out), map[string][]byte{p.out: []byte(html)})
	files.Dirs = nil // another page's source may be gone only while an editor saves it
	return differs, files.Write()
}

func (s *Set) build(p *page) error {
	spec, err := s.spec()
	if err != nil {
		return err
	}
	spec.External = s.cssVariables
	source := p.source
	if rel, err := filepath.Rel(realpath.Of("."), source); err == nil { // messages then name files as bundle does
		source = rel
	}
	p.built, p.builtAt = bundle.Build(source, p.out, spec), time.Now()
	return p.built.Errors.Err()
}

func (p *page) uses(path string) bool {
	return p.built != nil && slices.ContainsFunc(p.built.Files, func(file string) bool { return Within(file, path) })
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// Unwritten counts the listed pages that have no output.
func (s *Set) Unwritten() (count int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.all() {
		if p.listed && isMissing(p.out) {
			count++
		}
	}
	return count
}

// Listed returns the last build of each page that the project file names.
func (s *Set) Listed() (built []*bundle.Page) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.all() {
		if p.listed && p.built != nil {
			built = append(built, p.built)
		}
	}
	return built
}

// Files returns what the last builds read or found missing.
func (s *Set) Files() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	var files []string
	for _, p := range s.all() {
		if p.built != nil {
			files = append(files, p.built.Files...)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// Err returns why pages could not be rebuilt. A fault in a file that they share is listed once.
func (s *Set) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var all problem.List
	for _, p := range s.all() {
		if list := (problem.List{}); errors.As(p.err, &list) {
			all = append(all, list...)
		} else if p.err != nil {
			all = append(all, problem.Problem{File: p.out, Text: p.err.Error()})
		}
	}
	return all.Err()
}
