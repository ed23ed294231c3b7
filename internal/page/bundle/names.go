package bundle

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/realpath"
)

const indexName = "index"

// outputNames returns the name of each source's output in dir, without its extension. That is the
// source's own name, except for index pages that need their folders to tell them apart.
func outputNames(dir string, sources []string) []string {
	names := make([]string, len(sources))
	folders := map[int]string{} // of the index pages
	for i, source := range sources {
		names[i] = strings.TrimSuffix(filepath.Base(source), filepath.Ext(source))
		if strings.EqualFold(names[i], indexName) {
			folders[i] = realpath.Of(filepath.Dir(source))
		}
	}
	for i, folder := range folders {
		var others []string
		for _, other := range folders {
			if other != folder {
				others = append(others, other)
			}
		}
		if name := earlierName(dir, sources[i], folder); name != "" {
			names[i] = name
		} else if slices.ContainsFunc(others, func(other string) bool { return !within(other, folder) }) {
			names[i] = distinctName(folder, others)
		}
	}
	return names
}

// earlierName returns the folder's name under which dir already holds an index page, or "". The page
// keeps it when it is bundled alone, since a server embeds it by that name.
func earlierName(dir, source, folder string) string {
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if name := filepath.Base(folder); isOutputOf(filepath.Join(dir, name+".html"), source) {
			return name
		}
	}
	return ""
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

// FormerOutput returns the index.html beside out that source gave before it took its folder's name, or "".
func FormerOutput(source, out string) string {
	former := filepath.Join(filepath.Dir(out), indexName+".html")
	if strings.EqualFold(former, filepath.Clean(out)) || !isOutputOf(former, source) {
		return ""
	}
	return former
}

func isOutputOf(path, source string) bool {
	html, _ := os.ReadFile(path) // one that is not there has no source
	return sameFile(sourceOf(path, html), source)
}

// within reports whether path is dir, or lies below it.
func within(path, dir string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}
