package bundle

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"sync"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// An Entry is a page's source, and the path of its output.
type Entry struct{ Source, Out string }

// A Bundler builds pages in memory, and each again only once a file of it has changed. It is safe for concurrent use.
type Bundler struct {
	spec func() (Spec, error)
	last sync.Map // of *Page, by Entry
}

// NewBundler takes the values of --spec, --rename and --css-variables. It reads the spec when it first builds.
func NewBundler(ref string, stated bool, renames, cssVariables []string) *Bundler {
	return &Bundler{spec: sync.OnceValues(func() (Spec, error) {
		spec, err := generator.NewPageSpec(ref, renames...)
		return Spec{spec, cssVariables, stated}, err
	})}
}

// A Batch is several pages that were built together.
type Batch struct {
	Pages    []*Page
	Warnings problem.List
}

// All builds each entry. Faults in the pages come back as problem.Findings, beside a whole Batch.
func (b *Bundler) All(entries ...Entry) (batch Batch, err error) {
	if len(entries) == 0 {
		return batch, nil
	}
	spec, err := b.spec()
	if err != nil {
		return batch, err
	}
	batch.Pages = make([]*Page, len(entries))
	var running sync.WaitGroup
	for i, entry := range entries {
		running.Go(func() { batch.Pages[i] = b.page(entry, spec) })
	}
	running.Wait()
	var faults problem.List
	for _, page := range batch.Pages {
		batch.Warnings, faults = append(batch.Warnings, page.Warnings...), append(faults, page.Errors...)
	}
	// Pages share files, and sorting drops the repeats.
	if batch.Warnings = batch.Warnings.Sorted(); len(faults) > 0 {
		return batch, problem.Findings(faults.Sorted())
	}
	return batch, nil
}

func (b *Bundler) page(entry Entry, spec Spec) *Page {
	if last, ok := b.last.Load(entry); ok && last.(*Page).isCurrent() {
		return last.(*Page)
	}
	page := Build(entry.Source, entry.Out, spec)
	b.last.Store(entry, page)
	return page
}

func (p *Page) isCurrent() bool {
	for path, sum := range p.sums {
		if sumOf(path) != sum {
			return false
		}
	}
	// A failed build cannot name the file that would mend it: "./a" may become a.ts or a/index.js.
	return len(p.Errors) == 0
}

// Summary gives each page's size, and what its server must declare, in lines.
func (b Batch) Summary() (lines []string) {
	for _, page := range b.Pages {
		lines = append(lines, fmt.Sprintf("%s: %d B, %d B gzipped", page.Out, len(page.HTML), gzippedSize(page.HTML)))
		for _, need := range page.Needs {
			lines = append(lines, fmt.Sprintf("    needs %s in %s.%s", need.Origin, page.policy.CSP, need.Key))
		}
	}
	return lines
}

// gzippedSize ignores errors, since the level is valid and a buffer takes every write.
func gzippedSize(text string) int {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return packed.Len()
}
