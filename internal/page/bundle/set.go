package bundle

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/output"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// Entries gives each source page its output in dir. It refuses a source that is no page, and an
// output that would take the place of a source or of another page's output.
func Entries(dir string, sources []string) ([]Entry, error) {
	var entries []Entry
	var problems problem.List
	refuse := func(file, text, remedy string) {
		problems = append(problems, problem.Problem{File: file, Text: text, Remedy: remedy})
	}
	isSource := func(path string) bool {
		return slices.ContainsFunc(sources, func(source string) bool { return sameFile(source, path) })
	}
	for i, name := range outputNames(sources) {
		source, out := sources[i], filepath.Join(dir, name+".html")
		// Some file systems ignore case.
		twin := slices.IndexFunc(entries, func(other Entry) bool { return strings.EqualFold(other.Out, out) })
		existing, _ := disk.ReadText(out) // one that is not there has no source
		switch owner := SourceOf(out, existing); {
		case !disk.IsFile(source):
			refuse(source, "there is no such file", "")
		case extension(source) != ".html" && extension(source) != ".htm":
			refuse(source, "not an HTML page", "Name the .html file that loads it.")
		case twin >= 0:
			refuse(source, fmt.Sprintf("this page and %s would both become %s", sources[twin], out),
				"Rename one, or bundle them into different folders.")
		case isSource(out):
			refuse(out, "will not overwrite a source page", "Give --out another folder.")
		case disk.IsFile(owner) && !isSource(owner):
			refuse(out, "will not overwrite the output of another page, "+owner,
				"Rename one of the pages, or delete this file if it is no longer needed.")
		}
		entries = append(entries, Entry{source, out})
	}
	return entries, problems.Err()
}

// outputNames returns the name of each source's output, without its extension. That is the source's
// own name, except for index pages that need their folders to tell them apart.
func outputNames(sources []string) []string {
	names := make([]string, len(sources))
	folders := map[int]string{} // of the index pages
	for i, source := range sources {
		names[i] = strings.TrimSuffix(filepath.Base(source), filepath.Ext(source))
		if strings.EqualFold(names[i], "index") {
			folders[i] = disk.Real(filepath.Dir(source))
		}
	}
	for i, folder := range folders {
		others := slices.DeleteFunc(slices.Collect(maps.Values(folders)), func(other string) bool { return other == folder })
		if slices.ContainsFunc(others, func(other string) bool { return !disk.Within(other, folder) }) {
			names[i] = distinctName(folder, others)
		}
	}
	return names
}

// distinctName returns the last part of a folder's path that no other has in that place, so that
// list/dist and edit/dist give "list" and "edit".
func distinctName(folder string, others []string) string {
	name := filepath.Base(folder)
	var alike []string
	for _, other := range others {
		if strings.EqualFold(filepath.Base(other), name) {
			alike = append(alike, filepath.Dir(other))
		}
	}
	if parent := filepath.Dir(folder); alike != nil && parent != filepath.Dir(parent) {
		return distinctName(parent, alike)
	}
	return name
}

// Set returns the pages for writing or checking. Other commands may bundle into the same folder, so
// a page in dir is an orphan only when its source is gone, or has an output of another name now.
func (b Batch) Set(dir string) *output.Set {
	set := &output.Set{Marker: headerStart, Files: map[string][]byte{}, Dirs: []string{dir}}
	for _, page := range b.Pages {
		set.Files[page.Out] = []byte(page.HTML)
	}
	set.IsOrphan = func(path string, text []byte) bool {
		source := SourceOf(path, string(text))
		_, err := os.Stat(source)
		isRenamed := slices.ContainsFunc(b.Pages, func(page *Page) bool { return sameFile(page.Source, source) })
		return source != "" && (errors.Is(err, fs.ErrNotExist) || isRenamed)
	}
	return set
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
