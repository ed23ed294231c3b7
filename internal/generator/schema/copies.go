package schema

import (
	"hash/maphash"
	"maps"
)

// withoutCopies returns a schema less each definition, property and member that was seen before.
func withoutCopies(raw any, seen map[uint64]bool) any {
	object, ok := raw.(map[string]any)
	if !ok {
		return raw
	}
	hash := hashOf(object)
	if seen[hash] {
		return true
	}
	seen[hash], object = true, maps.Clone(object)
	for _, keyword := range []string{"$defs", "definitions", "properties"} {
		if parts, ok := object[keyword].(map[string]any); ok {
			lean := map[string]any{}
			for key, part := range parts {
				if part = withoutCopies(part, seen); part != true {
					lean[key] = part
				}
			}
			object[keyword] = lean
		}
	}
	if members, ok := object["anyOf"].([]any); ok && len(members) > 0 {
		var lean []any
		for _, member := range members {
			if member = withoutCopies(member, seen); member != true || lean == nil {
				lean = append(lean, member)
			}
		}
		object["anyOf"] = lean
	}
	if items, ok := object["items"]; ok {
		object["items"] = withoutCopies(items, seen)
	}
	return object
}

var seed = maphash.MakeSeed()

func hashOf(raw any) (hash uint64) {
	switch raw := raw.(type) {
	case map[string]any:
		for key, part := range raw { // a sum, so that order plays no part
			hash += maphash.Comparable(seed, [2]uint64{maphash.String(seed, key), hashOf(part)})
		}
		return hash + 1
	case []any:
		for _, part := range raw {
			hash = maphash.Comparable(seed, [2]uint64{hash, hashOf(part)})
		}
		return hash + 2
	}
	return maphash.Comparable(seed, raw)
}
