package bundle

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/output"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/realpath"
)

// Outputs returns the path in dir for each source page. It refuses a source that is no page, and an
// output that would take the place of a source or of another page's output.
func Outputs(dir string, sources []string) ([]string, error) {
	var outs []string
	var problems problem.List
	refuse := func(file, text, remedy string) {
		problems = append(problems, problem.Problem{File: file, Text: text, Remedy: remedy})
	}
	for i, name := range outputNames(dir, sources) {
		source, out := sources[i], filepath.Join(dir, name+".html")
		// Some file systems ignore case.
		twin := slices.IndexFunc(outs, func(other string) bool { return strings.EqualFold(other, out) })
		existing, _ := os.ReadFile(out) // one that is not there has no source
		switch owner := sourceOf(out, existing); {
		case !isFile(source):
			refuse(source, "there is no such file", "")
		case extension(source) != ".html" && extension(source) != ".htm":
			refuse(source, "not an HTML page", "Name the .html file that loads it.")
		case twin >= 0:
			refuse(source, fmt.Sprintf("this page and %s would both become %s", sources[twin], out), "Rename one, or bundle them into different folders.")
		case slices.ContainsFunc(sources, func(source string) bool { return sameFile(source, out) }):
			refuse(out, "will not overwrite a source page", "Give --out another folder.")
		case isFile(owner) && !sameFile(owner, source):
			refuse(out, "will not overwrite the output of another page, "+owner, "Rename one of the pages, or delete this file if it is no longer needed.")
		}
		outs = append(outs, out)
	}
	return outs, problems.Err()
}

// Set returns built pages, by the paths of their outputs, for writing or checking. Other commands
// may bundle into the same folder, so a page there is an orphan only when its source is gone,
// or has an output of another name now.
func Set(dir string, files map[string][]byte) *output.Set {
	isRenamed := func(path string) bool {
		for out, html := range files {
			if sameFile(path, FormerOutput(sourceOf(out, html), out)) {
				return true
			}
		}
		return false
	}
	return &output.Set{Marker: headerStart, Files: files, Dirs: []string{dir}, IsOrphan: func(path string, text []byte) bool {
		source := sourceOf(path, text)
		_, err := os.Stat(source)
		return source != "" && (errors.Is(err, fs.ErrNotExist) || filepath.Base(path) == indexName+".html" && isRenamed(path))
	}}
}

// sourceOf returns the source that the output at path records, or "".
func sourceOf(path string, html []byte) string {
	source, ok := Source(string(html))
	if !ok || filepath.IsAbs(source) {
		return source
	}
	return filepath.Join(realpath.Of(filepath.Dir(path)), source)
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
