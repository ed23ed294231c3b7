package watch

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
)

const gitignore = ".gitignore"

func isGitignore(path string) bool { return filepath.Base(path) == gitignore }

// An ignorer reads .gitignore files as Git does. It does not ask Git, since a project may be no repository yet.
type ignorer struct {
	root, top string            // the watched folder, and its repository's root or else itself
	own       []rule            // of watch-ignore, which outrank Git's
	byFolder  map[string][]rule // as read so far
}

// A rule is one line of a .gitignore.
type rule struct {
	dir                 string
	pattern             *regexp.Regexp
	negated, onlyFolder bool
}

func newIgnorer(root string, patterns []string) *ignorer {
	g := &ignorer{root: root, top: root, own: parseRules(root, strings.Join(patterns, "\n")), byFolder: map[string][]rule{}}
	for dir := root; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			g.top = dir
			break
		}
	}
	return g
}

// ignores reports whether a rule covers path, or a folder between it and the watched one.
func (g *ignorer) ignores(path string, isFolder bool) bool {
	if path == g.root || !disk.Within(path, g.root) {
		return false
	}
	dir := filepath.Dir(path)
	if g.ignores(dir, true) {
		return true
	}
	rules := g.own
	if isFolder || !isEnv(path) { // Git ignores .env to keep it secret, yet the server reads it
		rules = slices.Concat(g.rulesIn(dir), rules)
	}
	for _, r := range slices.Backward(rules) {
		if rel, _ := filepath.Rel(r.dir, path); (isFolder || !r.onlyFolder) && r.pattern.MatchString(filepath.ToSlash(rel)) {
			return !r.negated
		}
	}
	return false
}

// rulesIn returns Git's rules for the entries of dir, the weakest first.
func (g *ignorer) rulesIn(dir string) []rule {
	rules, ok := g.byFolder[dir]
	if !ok {
		if dir == g.top {
			rules = readRules(dir, ".git/info/exclude")
		} else {
			rules = g.rulesIn(filepath.Dir(dir))
		}
		rules = slices.Concat(rules, readRules(dir, gitignore))
		g.byFolder[dir] = rules
	}
	return rules
}

func readRules(dir, name string) []rule {
	text, _ := disk.ReadText(filepath.Join(dir, name)) // most folders have none
	return parseRules(dir, text)
}

func parseRules(dir, text string) (rules []rule) {
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		for strings.HasSuffix(line, " ") && !strings.HasSuffix(line, `\ `) {
			line = line[:len(line)-1]
		}
		if line == "" || line[0] == '#' {
			continue
		}
		r := rule{dir: dir}
		line, r.negated = strings.CutPrefix(line, "!")
		line, r.onlyFolder = strings.CutSuffix(line, "/")
		if !strings.Contains(line, "/") {
			line = "**/" + line
		}
		var err error
		if r.pattern, err = compileGlob(strings.TrimPrefix(line, "/")); err == nil { // for Git too, a broken pattern matches nothing
			rules = append(rules, r)
		}
	}
	return rules
}

// globToken is an escaped character, a class in brackets, or any other character.
var globToken = regexp.MustCompile(`\\.|\[[!^]?\]?(\[:\w+:\]|\\.|[^\]])*\]|.`)

func compileGlob(glob string) (*regexp.Regexp, error) {
	expression := ""
	names := strings.Split(glob, "/")
	for i, name := range names {
		switch last := i == len(names)-1; {
		case name == "**" && last:
			expression += ".+"
		case name == "**":
			expression += "(.+/)?"
		case last:
			expression += globToken.ReplaceAllStringFunc(name, tokenExpression)
		default:
			expression += globToken.ReplaceAllStringFunc(name, tokenExpression) + "/"
		}
	}
	return regexp.Compile("(?s)^" + expression + "$")
}

func tokenExpression(token string) string {
	switch {
	case token == "*":
		return "[^/]*"
	case token == "?":
		return "[^/]"
	case strings.HasPrefix(token, "[!"):
		return "[^" + token[2:]
	case token[0] == '[':
		return token
	}
	return regexp.QuoteMeta(strings.TrimPrefix(token, `\`))
}
