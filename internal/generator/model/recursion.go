package model

import "math"

// markRecursion finds the required fields through which a struct would contain itself. Their type is
// in the same strongly connected component as their owner (Tarjan), so one pass finds them all.
func markRecursion(types []*Type) {
	low := map[*Type]int{} // the lowest place on the stack that a type reaches
	component := map[*Type]*Type{}
	var stack []*Type
	var visit func(t *Type) int
	visit = func(t *Type) int {
		if _, seen := low[t]; seen {
			return low[t]
		}
		at := len(stack)
		stack, low[t] = append(stack, t), at
		for _, part := range parts(t) {
			low[t] = min(visit(part.Resolve()), low[t])
		}
		if low[t] == at {
			for _, member := range stack[at:] {
				component[member], low[member] = t, math.MaxInt
			}
			stack = stack[:at]
		}
		return low[t]
	}
	for _, t := range types {
		visit(t)
		for _, f := range t.Fields {
			f.Recursive = f.Required && component[f.Type.Resolve()] == component[t]
		}
		if m := t.Message; m != nil {
			m.Recursive = m.ParamsRequired && component[m.Params.Resolve()] == component[t]
		}
	}
}

// parts returns the types that every value of t has room for.
func parts(t *Type) []*Type {
	switch {
	case t.Kind == Nullable:
		return []*Type{t.Elem}
	case t.Kind == Frame && t.Message.ParamsRequired:
		return []*Type{t.Message.Params}
	}
	var types []*Type
	for _, f := range t.Fields {
		if f.Required {
			types = append(types, f.Type)
		}
	}
	return types
}
