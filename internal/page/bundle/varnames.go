package bundle

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/naming"
	"github.com/synapsegen/synapsegen/internal/generator/similar"
)

// variableNames holds the variables that a page can rely on.
type variableNames struct {
	known    []string
	defined  map[string]bool // by the spec or the page
	prefixes []string        // of the names that scripts compute
	external []string        // the prefixes that the user vouches for
	guesses  map[string]guess
}

func newVariableNames(known, external []string) *variableNames {
	n := &variableNames{known: known, defined: map[string]bool{}, guesses: map[string]guess{}}
	for _, name := range known {
		n.defined[name] = true
	}
	for _, name := range external {
		if prefix, ok := strings.CutSuffix(name, "*"); ok {
			n.external = append(n.external, prefix)
		} else if !n.goneFromSpec(name) { // a host no longer sets that one, whatever the list says
			n.defined[name] = true
		}
	}
	return n
}

// read adds what a source defines, and returns what it uses.
func (n *variableNames) read(from source) []use {
	s, isLibrary := scanSource(from), from.isLibrary()
	for _, name := range s.definitions {
		n.defined[name] = true
	}
	for _, prefix := range s.prefixes {
		// One library that can set any variable must not turn the check off for the whole page.
		if prefix != "--" || !isLibrary {
			n.prefixes = append(n.prefixes, prefix)
		}
	}
	return s.uses
}

func (n *variableNames) isUndefined(u use) bool { return !n.defined[u.name] }

// goneFromSpec reports whether the variable is in the built-in spec, and not in the one in use.
func (n *variableNames) goneFromSpec(name string) bool {
	return slices.Contains(builtInVariables(), name) && !slices.Contains(n.known, name)
}

// mayDefine reports whether the variable is defined, or a script may put its name together.
func (n *variableNames) mayDefine(name string) bool {
	return n.defined[name] || hasPrefixIn(name, n.prefixes) || n.hasExternalPrefix(name) && !n.goneFromSpec(name)
}

func (n *variableNames) hasExternalPrefix(name string) bool { return hasPrefixIn(name, n.external) }

func hasPrefixIn(name string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// mayResolve reports whether a use has a fallback, or it or a var() that it is the fallback of may have a value.
func (n *variableNames) mayResolve(u use) bool {
	for link := &u; link != nil; link = link.behind {
		if link.name == "" || n.mayDefine(link.name) {
			return true
		}
	}
	return u.fallback
}

// A guess explains an undefined variable.
type guess struct {
	text, remedy string
	near         bool // it is more likely a mistake than a variable that is optional
	aboutSpec    bool // it is a near miss of one of the spec's
}

func (n *variableNames) guess(name string) guess {
	g, done := n.guesses[name]
	if !done {
		g = n.explain(name)
		n.guesses[name] = g
	}
	return g
}

func (n *variableNames) explain(name string) guess {
	remedy := fmt.Sprintf("Define it in the page, or give it a fallback: var(%s, VALUE)", name)
	if n.goneFromSpec(name) {
		if successor, found := similar.Values(enum(builtInVariables()), enum(n.known))[name]; found {
			remedy = fmt.Sprintf("Its likely successor is %s.", successor.New.Text)
		}
		return guess{text: fmt.Sprintf("the CSS variable %s is gone from the spec", name), remedy: remedy, near: true, aboutSpec: true}
	}
	g := guess{text: fmt.Sprintf("neither the spec nor the page defines the CSS variable %s", name), remedy: remedy}
	elsewhere := "If the host or a remote file sets it, list it under css-variables in synapsegen.yaml, or pass --css-variables."
	g.remedy += ". " + elsewhere
	candidates := slices.Sorted(maps.Keys(n.defined))
	best, found := similar.Best(name, candidates, typoFirst, similar.Sure)
	if found {
		g.remedy = fmt.Sprintf("Did you mean %s? %s", best, elsewhere)
		inSpec := slices.Contains(n.known, best)
		// A page's own names come in families, such as --card-gap and --card-gap-x, so only a typo counts there.
		g.near = isTypo(name, best) || inSpec && likeness(name, best) >= nearMiss
		g.aboutSpec = g.near && inSpec
	}
	return g
}

// nearMiss is the likeness from which a name is taken for an attempt at one of the spec's.
const nearMiss = 0.8

func likeness(a, b string) float64 { return naming.Likeness(a[2:], strings.TrimPrefix(b, "--")) }

// typoFirst is likeness, by which a typo outranks every other name.
func typoFirst(a, b string) float64 {
	if isTypo(a, b) {
		return 1 + likeness(a, b)
	}
	return likeness(a, b)
}

// isTypo reports whether two names differ only by case, or by one slip of the keyboard inside a word.
// Names such as --gap-x and --gap-y, or --tone1 and --tone2, differ on purpose.
func isTypo(a, b string) bool {
	a, b = strings.ToLower(a), strings.ToLower(b)
	start := 0
	for start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	word := len(a[:start]) - strings.LastIndexByte(a[:start], '-') - 1
	for a, b = a[start:], b[start:]; a != "" && b != "" && a[len(a)-1] == b[len(b)-1]; word++ {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	swapped := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	return a == b || word >= 2 && !strings.ContainsAny(a+b, "0123456789") && (swapped || len(a) <= 1 && len(b) <= 1)
}

// builtInVariables lists the variables of the built-in spec, which show what a name meant before a rename.
var builtInVariables = sync.OnceValue(generator.BuiltInVariables)

func enum(values []string) *model.Type {
	t := &model.Type{Kind: model.Enum, Values: make([]model.Value, len(values))}
	for i, text := range values {
		t.Values[i].Text = text
	}
	return t
}
