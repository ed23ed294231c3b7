package validate

import (
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// checkType applies type, const and enum.
func (o *outcome) checkType(r rule, p *place) {
	check := func(keyword string, allowed []any, fits func(any) bool, describe func(any) string) {
		if allowed == nil || !o.passed() || slices.ContainsFunc(allowed, fits) {
			return
		}
		f := failure{at: p, keyword: keyword}
		for _, choice := range allowed {
			f.want = append(f.want, describe(choice))
		}
		o.failures = append(o.failures, f)
	}
	kinds := list(r["type"])
	if kind, ok := r["type"].(string); ok {
		kinds = []any{kind}
	}
	check("type", kinds, func(kind any) bool { return hasKind(p.value, kind) }, func(kind any) string { return article(fmt.Sprint(kind)) })
	values := list(r["enum"])
	if value, ok := r["const"]; ok {
		values = []any{value}
	}
	if values != nil {
		own := canonical(p.value)
		check("enum", values, func(value any) bool { return canonical(value) == own }, show)
	}
}

func hasKind(value, kind any) bool {
	switch value := value.(type) {
	case map[string]any:
		return kind == "object"
	case []any:
		return kind == "array"
	case string:
		return kind == "string"
	case bool:
		return kind == "boolean"
	case json.Number:
		return kind == "number" || kind == "integer" && isWhole(value)
	}
	return kind == "null"
}

// isWhole reads the digits, so that no exponent is rounded or expanded.
func isWhole(n json.Number) bool {
	mantissa, exponent, _ := strings.Cut(strings.ToLower(n.String()), "e")
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(mantissa, "-"), ".")
	shift, _ := strconv.ParseInt(exponent, 10, 32) // the nearest, if out of range
	digits := strings.TrimRight(whole+fraction, "0")
	return digits == "" || int64(len(digits)-len(whole)) <= shift
}

// number rounds as JavaScript does, which is what a peer will see.
func number(value any) (float64, bool) {
	n, ok := value.(json.Number)
	f, _ := n.Float64() // infinite, if out of range
	return f, ok
}

// canonical returns text that two values share if they are equal.
func canonical(value any) string {
	var parts []string
	switch value := value.(type) {
	case map[string]any:
		for _, key := range sortedKeys(value) {
			parts = append(parts, strconv.Quote(key), canonical(value[key]))
		}
		return fmt.Sprint("object", parts)
	case []any:
		for _, item := range value {
			parts = append(parts, canonical(item))
		}
		return fmt.Sprint(parts)
	case string:
		return strconv.Quote(value)
	case json.Number:
		f, _ := number(value)
		return fmt.Sprint(f + 0) // -0 + 0 is 0
	}
	return fmt.Sprint(value)
}

func (v *Validator) checkBounds(o *outcome, r rule, p *place) {
	bound := func(keyword, relation string, found any, holds func(limit float64) bool) {
		if limit, ok := number(r[keyword]); ok && !holds(limit) {
			o.fail(p, keyword, "It breaks the spec's %s: must be %s %v but found %s.", keyword, relation, r[keyword], show(found))
		}
	}
	size := func(least, most string, n int) {
		bound(least, ">=", n, func(limit float64) bool { return float64(n) >= limit })
		bound(most, "<=", n, func(limit float64) bool { return float64(n) <= limit })
	}
	switch value := p.value.(type) {
	case json.Number:
		f, _ := number(value)
		bound("minimum", ">=", value, func(limit float64) bool { return f >= limit })
		bound("maximum", "<=", value, func(limit float64) bool { return f <= limit })
		bound("exclusiveMinimum", ">", value, func(limit float64) bool { return f > limit })
		bound("exclusiveMaximum", "<", value, func(limit float64) bool { return f < limit })
		bound("multipleOf", "a multiple of", value, func(limit float64) bool { return isMultiple(f, limit) })
	case string:
		size("minLength", "maxLength", utf8.RuneCountInString(value))
		if source, ok := r["pattern"].(string); ok {
			if re := v.pattern(source); re != nil && !re.MatchString(value) {
				o.fail(p, "pattern", "%s is not in the form that the spec requires.", show(value))
			}
		}
	case map[string]any:
		size("minProperties", "maxProperties", len(value))
	case []any:
		size("minItems", "maxItems", len(value))
		if r["uniqueItems"] == true {
			o.checkUnique(p, value)
		}
	}
}

// isMultiple divides decimals, because in binary 0.3 is no multiple of 0.1.
func isMultiple(f, of float64) bool {
	x, finite := new(big.Rat).SetString(fmt.Sprint(f))
	y, ok := new(big.Rat).SetString(fmt.Sprint(of))
	return finite && ok && (of == 0 || x.Quo(x, y).IsInt())
}

func (o *outcome) checkUnique(p *place, items []any) {
	seen := map[string]int{}
	for i, item := range items {
		text := canonical(item)
		if first, repeated := seen[text]; repeated {
			o.fail(p, "uniqueItems", "Its items must differ, but %d and %d are equal.", first, i)
			return
		}
		seen[text] = i
	}
}
