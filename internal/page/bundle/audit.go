package bundle

import (
	"os"
	"path/filepath"
	"sync"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
)

// A Staleness is a way in which a served page is not what its sources give.
type Staleness int

// The ways, the mildest first.
const (
	Fresh  Staleness = iota // or there are no sources to judge by
	Edited                  // the sources give another page than the one on disk
	Broken                  // they do not bundle
	Older                   // the server holds another page than the one on disk
)

// A Verdict says whether a served page is stale.
type Verdict struct {
	Staleness
	Entry
	Built *Page // what the sources give, if they were bundled
	Err   error // why they do not bundle
}

// An Audit compares served pages with those in a folder. It writes nothing, and is safe for concurrent use.
type Audit struct {
	bundler *Bundler
	entries func() []Entry
}

// NewAudit reads nothing until a bundled page is served.
func NewAudit(dir string, bundler *Bundler) *Audit {
	return &Audit{bundler, sync.OnceValue(func() (entries []Entry) {
		disk.Walk(disk.Real(dir), nil, func(_ string, files []string) bool {
			for _, path := range files {
				if entry, _, ok := ReadOutput(path); ok {
					entries = append(entries, entry)
				}
			}
			return true
		})
		return entries
	})}
}

// ReadOutput reads the file at path, if it is a bundled page whose source is there. The entry's paths
// start at the working folder.
func ReadOutput(path string) (entry Entry, html string, ok bool) {
	if filepath.Ext(path) != ".html" || !disk.IsFile(path) {
		return entry, "", false
	}
	html, _ = disk.ReadText(path) // what cannot be read has no header
	source := SourceOf(path, html)
	if _, err := os.Stat(source); err != nil {
		return entry, "", false
	}
	return Entry{Source: disk.From(".", source), Out: disk.From(".", path)}, html, true
}

// Judge compares the stamp of a served page with that of the page on disk, and that page with what its
// sources give. The server may have edited the rest. Of pages with one name, any may be the server's.
func (a *Audit) Judge(served string) (mildest Verdict) {
	header, ok := HeaderIn(served)
	if !ok {
		return mildest
	}
	for _, found := range a.entries() {
		entry, html, _ := ReadOutput(found.Out)
		onDisk, _ := HeaderIn(html)
		if onDisk.Source != header.Source {
			continue
		}
		v := Verdict{Entry: entry, Staleness: Older}
		if header.Stamp == onDisk.Stamp {
			v = a.judgeSources(entry, html)
		}
		if mildest.Out == "" || v.Staleness < mildest.Staleness {
			mildest = v
		}
	}
	return mildest
}

func (a *Audit) judgeSources(entry Entry, onDisk string) Verdict {
	batch, err := a.bundler.All(entry)
	v := Verdict{Entry: entry, Err: err}
	if batch.Pages != nil {
		v.Built = batch.Pages[0]
	}
	if err != nil {
		v.Staleness = Broken
	} else if disk.PlainText(v.Built.HTML) != onDisk {
		v.Staleness = Edited
	}
	return v
}
