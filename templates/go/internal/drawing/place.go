package drawing

import (
	"reflect"
	"slices"
)

// A Place is a part of a Go value that has a path of keys in its JSON.
type Place struct {
	Value    reflect.Value // it can be set
	Keys     []*Key        // none for the whole value
	Pointers int           // how many lead to it, apart from embedded ones
}

// Path returns the place's keys in the JSON.
func (p Place) Path() []string {
	path := make([]string, len(p.Keys))
	for i, k := range p.Keys {
		path[i] = k.JSON
	}
	return path
}

// Key returns the last of its keys, of which it must have one.
func (p Place) Key() *Key { return p.Keys[len(p.Keys)-1] }

// Places returns the places in what root points to, each by a pointer to it. The pointer's type tells a struct
// from its first field. What several pointers lead to has the first of the shortest paths.
func Places(root any) map[any]Place {
	places := map[any]Place{}
	for queue := []Place{{Value: reflect.ValueOf(root).Elem()}}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		address := p.Value.Addr().Interface()
		if _, isSeen := places[address]; isSeen {
			continue
		}
		places[address] = p
		if p.Value.Kind() == reflect.Pointer && !p.Value.IsNil() {
			queue = append(queue, Place{p.Value.Elem(), p.Keys, p.Pointers + 1})
		} else if IsRecord(p.Value.Type()) {
			keys, _ := Keys(p.Value.Type())
			for i := range keys {
				if field := keys[i].In(p.Value); field.IsValid() {
					queue = append(queue, Place{field, append(slices.Clip(p.Keys), &keys[i]), p.Pointers})
				}
			}
		}
	}
	return places
}

// In returns the field in an addressable struct, or the zero Value if a nil embedded pointer is in the way.
func (k Key) In(record reflect.Value) reflect.Value {
	field, err := record.FieldByIndexErr(k.Index)
	if err != nil {
		return reflect.Value{}
	}
	// An embedded struct may be unexported, which would make it read-only.
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}
