package jsonrpc

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
)

// decodeUnion picks a variant by the kind of the value and, for an object, by its keys. An object
// that fits none is an unknown member. Variants are tried in turn only where that leaves a tie.
func (p *plan) decodeUnion(s *scanner, v reflect.Value) error {
	known, unknown := p.variants[:len(p.variants)-1], p.variants[len(p.variants)-1]
	if variant := byLeadingTag(known, *s); variant != nil {
		value, err := variant.decodeNew(s)
		v.Set(value)
		return err
	}
	s.openUnions++
	defer func() { s.openUnions-- }()
	first := s.peek()
	var members memberList
	if first == '{' {
		var err error
		if members, err = s.members(slices.Grow(s.scratch[:0], 8)); err != nil {
			return err
		}
		s.scratch = members
	}
	best, bestFit, rightKind := make([]*plan, 0, 2), 1, false
	for _, variant := range known {
		if !variant.startsWith(first) {
			continue
		}
		rightKind = true
		if fit := variant.fit(members); fit > bestFit {
			best, bestFit = append(best[:0], variant), fit
		} else if fit == bestFit {
			best = append(best, variant)
		}
	}
	switch {
	case !rightKind:
		return s.mismatch("a " + p.typ.Name())
	case len(best) == 0:
		if err := checkTag(known, members); err != nil {
			return err
		}
		best = append(best, unknown)
	}
	if len(best) > 1 && s.outcomes == nil {
		s.outcomes = map[attempt]outcome{}
		defer func() { s.outcomes = nil }()
	}
	var firstErr error
	pos, depth := s.pos, s.depth
	for _, variant := range best {
		s.pos, s.depth = pos, depth
		value, err := variant.decodeNew(s)
		if err == nil {
			v.Set(value)
			return nil
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return firstErr
}

// byLeadingTag is a shortcut for the usual object, whose first key is the one tag of every variant,
// as "type" is in a content block. It returns nil if the other keys could matter.
func byLeadingTag(variants []*plan, s scanner) *plan {
	if !s.takeByte('{') {
		return nil
	}
	key, err := s.text()
	if err != nil || !s.takeByte(':') || s.peek() != '"' {
		return nil
	}
	value, err := s.raw()
	if err != nil {
		return nil
	}
	var found *plan
	for _, variant := range variants {
		if !variant.startsWith('{') {
			continue
		}
		switch tag := variant.onlyTag(); {
		case tag == nil || tag.key != string(key):
			return nil
		case !tag.isTag(value):
		case found != nil:
			return nil
		default:
			found = variant
		}
	}
	return found
}

// onlyTag returns the tag of the variant p, if it has exactly one and requires it.
func (p *plan) onlyTag() *field {
	if p.form != formPointer {
		return nil
	}
	fields := p.elem.fields // tags come first
	if len(fields) == 0 || fields[0].tag == "" || fields[0].optional || len(fields) > 1 && fields[1].tag != "" {
		return nil
	}
	return &fields[0]
}

// decodeNew returns the next value as the variant p.
func (p *plan) decodeNew(s *scanner) (reflect.Value, error) {
	if p.form == formPointer {
		pointer := reflect.New(p.elem.typ)
		return pointer, p.elem.decode(s, pointer.Elem())
	}
	value := reflect.New(p.typ).Elem()
	return value, p.decode(s, value)
}

// startsWith reports whether a value of p can begin with the byte c.
func (p *plan) startsWith(c byte) bool {
	switch p.form {
	case formPointer, formMap:
		return c == '{'
	case formSlice:
		return c == '['
	case formString:
		return c == '"'
	case formBool:
		return c == 't' || c == 'f'
	default:
		return c == '-' || c-'0' <= 9
	}
}

// fit scores how well an object's members suit p, with 0 for not at all. Tags count most, then
// having every required key, then the number of keys that p declares.
func (p *plan) fit(members memberList) int {
	if p.form != formPointer {
		return 1
	}
	const tagWeight, completeWeight = 1 << 24, 1 << 16
	fit, tagged, complete := 0, false, true
	for i := range p.elem.fields {
		f := &p.elem.fields[i]
		value := members.get(f.key)
		switch {
		case f.tag != "" && f.optional:
		case f.tag != "" && (value == nil || !f.isTag(value)):
			return 0
		case f.tag != "":
			tagged = true
		case value == nil:
			complete = complete && f.optional
		case f.optional:
			fit++
		case f.plan.isKnownValue(value):
			fit += 3
		default:
			fit += 2
		}
	}
	if complete {
		fit += completeWeight
	}
	if tagged {
		return fit + tagWeight // even if incomplete, so that the error names the missing key
	}
	if !complete {
		return 0
	}
	return fit
}

// isKnownValue reports whether p is an enum and value is one of its constants.
func (p *plan) isKnownValue(value []byte) bool {
	if p.form != formString || value[0] != '"' || p.typ.NumMethod() == 0 {
		return false
	}
	v := reflect.New(p.typ).Elem()
	if p.decode(&scanner{data: value}, v) != nil {
		return false
	}
	enum, ok := v.Interface().(interface{ Known() bool })
	return ok && enum.Known()
}

// checkTag tells a new member from a damaged one: where all variants have a string tag under the
// same key, so must an unknown member.
func checkTag(variants []*plan, members memberList) error {
	counts, objects := map[string]int{}, 0
	var keys []string
	for _, variant := range variants {
		if variant.form != formPointer {
			continue
		}
		objects++
		for _, f := range variant.elem.fields {
			if f.tag != "" && f.tag[0] == '"' && !f.optional {
				counts[f.key]++
				keys = append(keys, f.key)
			}
		}
	}
	for _, key := range keys {
		switch value := members.get(key); {
		case counts[key] < objects:
		case value == nil:
			return missing(key)
		case value[0] != '"':
			return &DecodeError{Path: key, Reason: fmt.Sprintf("want a string, got %s", describe(value))}
		}
	}
	return nil
}
