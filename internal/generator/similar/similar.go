// Package similar guesses which new name in a spec took the place of a lost one, and which name a user meant.
package similar

import (
	"fmt"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/naming"
)

// Scores rise with the evidence. Below Possible a pair is ruled out, and from Sure on it is a rename.
const (
	Possible = 0.01
	Sure     = 0.5
)

// Best returns the candidate that scores highest against old, if that reaches floor.
func Best[T any](old T, candidates []T, score func(old, candidate T) float64, floor float64) (best T, found bool) {
	for _, candidate := range candidates {
		if s := score(old, candidate); s > floor || s == floor && !found {
			best, found, floor = candidate, true, s
		}
	}
	return best, found
}

// Name returns the known name that is most like a wrong one, if it is alike enough to suggest.
func Name(wrong string, known []string) (name string, found bool) {
	const alike = 0.4
	return Best(wrong, known, naming.Likeness, alike)
}

func weightIf(holds bool, weight float64) float64 {
	if holds {
		return weight
	}
	return 0
}

// likenessWithoutNamespace leaves out the namespaces of two wire names, which unrelated names share.
func likenessWithoutNamespace(a, b string) float64 {
	return naming.Likeness(a[strings.LastIndex(a, "/")+1:], b[strings.LastIndex(b, "/")+1:])
}

// Message scores two messages.
func Message(old, candidate *model.Message) float64 {
	if old.Request != candidate.Request {
		return 0
	}
	params := weightIf(len(old.Params.Resolve().Fields) > 0, Type(old.Params, candidate.Params))
	return Possible + likenessWithoutNamespace(old.Method, candidate.Method) +
		weightIf(old.Type.Name == candidate.Type.Name, 2) +
		weightIf(params >= 1, Sure) + weightIf(params < 1, params*Sure/2)
}

// Field scores two fields of one type.
func Field(old, candidate *model.Field) float64 {
	a, b := old.Type.Resolve(), candidate.Type.Resolve()
	if a.Kind != b.Kind {
		return 0
	}
	sameRole := old.Required == candidate.Required && (a.Name == b.Name || Type(a, b) >= 1)
	return Possible + likenessWithoutNamespace(old.Key, candidate.Key) +
		weightIf(old.Doc != "" && old.Doc == candidate.Doc, 1) +
		weightIf(sameRole && old.Doc == "" && candidate.Doc == "" && (old.Required || a.Name != ""), Sure)
}

// Type scores two types. It reaches 1 only if they have the same parts.
func Type(old, candidate *model.Type) float64 {
	a, b := parts(old.Resolve()), parts(candidate.Resolve())
	if old.Resolve().Kind != candidate.Resolve().Kind {
		return 0
	}
	shared := 0
	for part := range a {
		if b[part] {
			shared++
		}
	}
	likeness := naming.Likeness(old.Name, candidate.Name)
	if len(a)+len(b) == 0 {
		return likeness
	}
	return float64(shared)/float64(len(a)+len(b)-shared) + likeness/100
}

func parts(t *model.Type) map[string]bool {
	set := map[string]bool{}
	for _, f := range t.Fields {
		set[fmt.Sprint(f.Key, f.Fixed, f.Type.Resolve().Kind)] = true
	}
	for _, v := range t.Values {
		set[v.Text] = true
	}
	for _, member := range t.Members {
		set[member.String()] = true
	}
	return set
}
