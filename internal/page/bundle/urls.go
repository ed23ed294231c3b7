package bundle

import (
	"cmp"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/realpath"
)

// A Need is an entry that the page's CSP must have.
type Need struct {
	Key    string // as the spec names it, such as the key for resources
	Origin string
}

var (
	notLocal  = regexp.MustCompile(`(?i)^([a-z][a-z0-9+.-]*:|//|#|$)`)
	remoteURL = regexp.MustCompile(`(?i)^(https?:|wss?:)?//(?:[^/?#@]*@)?([^/?#\\]+)`)
)

// isLocal reports whether a URL names a file of the project.
func isLocal(ref string) bool { return !notLocal.MatchString(strings.TrimSpace(ref)) }

// need notes the origin of a URL under a key of the CSP, and reports whether the URL is remote.
func (b *build) need(key, ref string) bool {
	match := remoteURL.FindStringSubmatch(strings.TrimSpace(ref))
	if match == nil {
		return false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.needs[Need{key, strings.ToLower(cmp.Or(match[1], "https:") + "//" + match[2])}] = true
	return true
}

func (b *build) needResource(ref string) bool { return b.need(b.spec.Policy.ResourceDomains, ref) }

// urlPath returns the path in a local URL.
func urlPath(ref string) string {
	path := strings.TrimSpace(ref)
	if end := strings.IndexAny(path, "?#"); end >= 0 {
		path = path[:end]
	}
	if unescaped, err := url.PathUnescape(path); err == nil {
		path = unescaped
	}
	return strings.ReplaceAll(path, `\`, "/")
}

// roots returns the folders that a URL may start from, when it is written in a file in dir.
func (b *build) roots(dir, ref string) []string {
	if !strings.HasPrefix(urlPath(ref), "/") {
		return []string{dir}
	}
	dir = filepath.Dir(b.page.path)
	roots := []string{dir, filepath.Join(dir, "public")}
	if project := nearest(dir, "package.json", "go.mod"); project != "" {
		roots = append(roots, filepath.Dir(project), filepath.Join(filepath.Dir(project), "public"))
	}
	return roots
}

// find returns the file that a local URL names.
func (b *build) find(dir, ref string) (string, error) {
	roots := b.roots(dir, ref)
	for _, root := range roots {
		if path := filepath.Join(root, urlPath(ref)); isFile(path) {
			return realpath.Of(path), nil
		}
	}
	missing := filepath.Join(roots[0], urlPath(ref))
	b.watch(missing)
	return "", problem.Problem{Text: fmt.Sprintf("cannot find %q", ref), Remedy: "There is no file " + b.name(missing)}
}

// embed returns what stands in the output for the URL of an image or of other media.
func (b *build) embed(dir, ref string) (string, error) {
	if !isLocal(ref) {
		b.needResource(ref)
		return ref, nil
	}
	path, err := b.find(dir, ref)
	if err != nil {
		return "", err
	}
	embedded, err := b.dataURL(path)
	if _, fragment, ok := strings.Cut(strings.TrimSpace(ref), "#"); ok {
		embedded += "#" + fragment
	}
	return embedded, err
}
