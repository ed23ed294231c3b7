package diff

import (
	"cmp"
	"encoding/json"
	"maps"
	"math/big"
	"regexp"
	"slices"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/schema"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
)

// limits reports each changed keyword that narrows values. It breaks the wire unless every value
// that the old type allowed is known to pass it.
func (d *differ) limits(t target, what string, a, b *model.Type) {
	all := map[string]string{}
	maps.Copy(all, a.Limits)
	maps.Copy(all, b.Limits)
	for _, keyword := range slices.Sorted(maps.Keys(all)) {
		was, is := a.Limits[keyword], b.Limits[keyword]
		if sameJSON(was, is) {
			continue
		}
		breaks := Breaks{Wire: !meetsLimit(a, keyword, is)}
		if len(was)+len(is) > 80 { // a long pattern or schema would bury the finding
			d.add(t, "changed/"+keyword, breaks, "the %s of %s changed", keyword, what)
		} else {
			d.add(t, "changed/"+keyword, breaks, "the %s of %s was %s and is now %s", keyword, what, setting(was), setting(is))
		}
	}
}

// limitsBesideRef compares the limits that stand beside a $ref, which the type that it refers to does not have.
func (d *differ) limitsBesideRef(t target, what string, a, b *schema.Node) {
	own := func(n *schema.Node) *model.Type {
		typ := &model.Type{Kind: model.Kind(n.Resolve().Kind), Limits: map[string]string{}}
		if !n.Inlined {
			for keyword, value := range n.Limits {
				typ.Limits[keyword] = string(jsonfile.Encode(value))
			}
		}
		return typ
	}
	if a != nil && b != nil && a.Kind == schema.Ref && b.Kind == schema.Ref {
		d.limits(t, what, own(a), own(b))
	}
}

func setting(text string) string { return cmp.Or(text, "not set") }

// meetsLimit reports whether all values of old are known to meet a limit, which is empty if it is not set.
func meetsLimit(old *model.Type, keyword, limit string) bool {
	was := old.Limits[keyword]
	switch {
	case keyword == "minContains": // the one keyword whose absence is a limit
		return atMost(cmp.Or(limit, "1"), cmp.Or(was, "1"))
	case limit == "":
		return true
	}
	switch keyword {
	case "minLength", "minItems", "minProperties":
		return atMost(limit, cmp.Or(was, "0"))
	case "maxLength", "maxItems", "maxProperties", "maxContains":
		return atMost(was, limit)
	case "minimum", "exclusiveMinimum":
		return withinBound(old, keyword, limit, -1, "minimum", "exclusiveMinimum")
	case "maximum", "exclusiveMaximum":
		return withinBound(old, keyword, limit, 1, "maximum", "exclusiveMaximum")
	case "multipleOf":
		return divides(limit, was) || old.Kind == model.Integer && divides(limit, "1")
	case "uniqueItems":
		return limit == "false"
	case "format": // a first format says what the values meant all along
		return was == ""
	case "dependentRequired":
		return requiresNoMore(was, limit)
	}
	return false
}

// withinBound compares a bound with both of old's on the same side: 1 for the upper, and -1 for the lower.
func withinBound(old *model.Type, keyword, limit string, side int64, inclusive, exclusive string) bool {
	// edge turns a bound into an upper one, and reports whether a value can lie on it.
	edge := func(keyword, text string) (at *big.Rat, reached bool) {
		if at = number(text); at == nil {
			return nil, false
		}
		at.Mul(at, big.NewRat(side, 1))
		if old.Kind != model.Integer {
			return at, keyword == inclusive
		}
		last := new(big.Int).Div(at.Num(), at.Denom())
		if keyword == exclusive && at.IsInt() {
			last.Sub(last, big.NewInt(1))
		}
		return at.SetInt(last), true
	}
	is, allowed := edge(keyword, limit)
	return is != nil && slices.ContainsFunc([]string{inclusive, exclusive}, func(keyword string) bool {
		was, reached := edge(keyword, old.Limits[keyword])
		return was != nil && (was.Cmp(is) < 0 || was.Cmp(is) == 0 && (allowed || !reached))
	})
}

func requiresNoMore(was, is string) bool {
	var before, after map[string][]string
	if json.Unmarshal([]byte(cmp.Or(was, "{}")), &before) != nil || json.Unmarshal([]byte(is), &after) != nil {
		return false
	}
	for key, others := range after {
		slices.Sort(before[key])
		for _, other := range others {
			if _, found := slices.BinarySearch(before[key], other); !found {
				return false
			}
		}
	}
	return true
}

// smallExponent matches a JSON number whose exponent is small enough for exact arithmetic to be quick.
var smallExponent = regexp.MustCompile(`^-?[\d.]+([eE][-+]?\d{1,3})?$`)

// number returns the exact value of some JSON, or nil if it is not a modest number.
func number(text string) *big.Rat {
	if !smallExponent.MatchString(text) {
		return nil
	}
	n, _ := new(big.Rat).SetString(text)
	return n
}

func atMost(a, b string) bool {
	x, y := number(a), number(b)
	return x != nil && y != nil && x.Cmp(y) <= 0
}

func divides(a, b string) bool {
	x, y := number(a), number(b)
	return x != nil && y != nil && x.Sign() != 0 && y.Quo(y, x).IsInt()
}

// sameJSON takes 1 and 1.0 for the same.
func sameJSON(a, b string) bool { return a == b || atMost(a, b) && atMost(b, a) }
