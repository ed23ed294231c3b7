package bundle

import (
	"cmp"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// A Need is an entry that the page's CSP must have.
type Need struct {
	Key    string // as the spec names it, such as the key for resources
	Origin string
}

var (
	notLocal  = regexp.MustCompile(`(?i)^([a-z][a-z0-9+.-]*:|//|#|$)`)
	onDisk    = regexp.MustCompile(`(?i)^(file:|[a-z]:[\\/])`)
	remoteURL = regexp.MustCompile(`(?i)^(https?:|wss?:)?//(?:[^/?#@]*@)?([^/?#\\]+)`)
)

// isLocal reports whether a URL names a file of the project.
func isLocal(ref string) bool {
	ref = strings.TrimSpace(ref)
	return !notLocal.MatchString(ref) || onDisk.MatchString(ref)
}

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

// notInURL removes what browsers do from a URL that runs over several lines.
var notInURL = strings.NewReplacer("\t", "", "\n", "", "\r", "")

// fragment returns the end of a URL from its "#", or "".
func fragment(ref string) string {
	if _, name, ok := strings.Cut(strings.TrimSpace(ref), "#"); ok {
		return "#" + name
	}
	return ""
}

// urlPath returns the path in a local URL.
func urlPath(ref string) string {
	path := notInURL.Replace(strings.TrimSpace(ref))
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

// existing returns the file that a local URL names, or "".
func (b *build) existing(dir, ref string) string {
	for _, root := range b.roots(dir, ref) {
		if path := filepath.Join(root, urlPath(ref)); disk.IsFile(path) {
			return disk.Real(path)
		}
	}
	return ""
}

// find is existing for a file that must be there.
func (b *build) find(dir, ref string) (string, error) {
	if onDisk.MatchString(strings.TrimSpace(ref)) {
		return "", problem.Problem{Text: fmt.Sprintf("cannot bundle %q, which is a path on one machine", ref), Remedy: "Use a relative URL."}
	}
	if path := b.existing(dir, ref); path != "" {
		return path, nil
	}
	missing := filepath.Join(b.roots(dir, ref)[0], urlPath(ref))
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
	return embedded + fragment(ref), err
}
