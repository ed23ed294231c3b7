package bind

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/synapsegen/synapsegen/internal/generator/golang"
	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/protocol"
	"github.com/synapsegen/synapsegen/internal/generator/typescript"
)

// functions are what templates can call. A path is "Label.key". A want is what the code takes a
// field to be, such as "string" or "list of union ContentBlock"; a capitalized word labels that
// type for later calls. After a failed lookup they return anything, since nothing will be written.
func (b *Binder) functions() template.FuncMap {
	key := func(path, want string, sends bool) string {
		if f := b.field(path, want, sends); f != nil {
			return b.quote(f.Key)
		}
		return ""
	}
	optional := func(method string, way protocol.Direction, request bool, params, result string) string {
		if b.lacksMethod(method) {
			return "null"
		}
		return b.message(method, way, request, params, result)
	}
	return template.FuncMap{
		"line":   func(line string) string { b.at.line = line; return "" },
		"usedBy": func(outputs ...string) string { b.outputs = outputs; return "" },

		// Each gives a method as a string literal, and labels its params and result.
		"viewRequest": func(method, params, result string) string {
			return b.message(method, protocol.ViewToHost, true, params, result)
		},
		"hostRequest": func(method, params, result string) string {
			return b.message(method, protocol.HostToView, true, params, result)
		},
		"viewNotification": func(method, params string) string { return b.message(method, protocol.ViewToHost, false, params, "") },
		"hostNotification": func(method, params string) string { return b.message(method, protocol.HostToView, false, params, "") },

		// The same, for what only the sandbox proxy and the host tell each other.
		"fromSandbox": func(method, params string) string {
			return b.message(method, protocol.SandboxToHost, false, params, "")
		},
		"toSandbox": func(method, params string) string {
			return b.message(method, protocol.HostToSandbox, false, params, "")
		},

		// Each gives null if the spec has neither the method nor a successor, as an older release may not.
		"optionalViewRequest": func(method, params, result string) string {
			return optional(method, protocol.ViewToHost, true, params, result)
		},
		"optionalHostRequest": func(method, params, result string) string {
			return optional(method, protocol.HostToView, true, params, result)
		},
		"optionalViewNotification": func(method string) string { return optional(method, protocol.ViewToHost, false, "", "") },
		"optionalHostNotification": func(method, params string) string {
			return optional(method, protocol.HostToView, false, params, "")
		},

		// Likewise for a field, where it gives an empty string.
		"optionalReads": func(path, want string) string {
			if b.lacksField(path) {
				return `""`
			}
			return key(path, want, false)
		},

		// Each reports whether the spec has a name or a successor to it, for a feature that is used only then.
		"hasMethod": func(method string) bool { return !b.lacksMethod(method) },
		"hasField":  func(path string) bool { return !b.lacksField(path) },

		// These only label a type.
		"definition": func(name string) string { b.definition(name, false); return "" },
		"builds":     func(name string) string { b.definition(name, true); return "" },
		"field":      func(path, want string) string { b.field(path, want, false); return "" },
		"variant":    func(union, label, tag string) string { b.variant(union, label, tag); return "" },
		"keys":       func(of, label string) string { b.keys(of, label); return "" },

		// Each gives a string literal: a field's key, or a value of an enum.
		"reads": func(path, want string) string { return key(path, want, false) },
		"sends": func(path, want string) string { return key(path, want, true) },
		"value": func(path string) string { return b.quote(b.value(path)) },
		"type":  func(label string) string { return typescript.Printer{Namespace: "spec."}.Type(b.typeLabelled(label)) },

		// Gives a string literal for each CSS variable of the spec.
		"styleVariables": func() (literals []string) {
			for _, name := range b.StyleVariables() {
				literals = append(literals, b.quote(name))
			}
			return literals
		},

		"goType": func(label string) string { return b.typeLabelled(label).Name },
		"goField": func(path, want string) string {
			if f := b.field(path, want, false); f != nil {
				return f.Name
			}
			return ""
		},
		// Gives the name of a method that the template declares, which no field of the type may have.
		"goMethod": func(label, name string) string {
			if slices.ContainsFunc(b.typeLabelled(label).Fields, func(f *model.Field) bool { return f.Name == name }) {
				b.fail(label+"."+name, fmt.Sprintf("%s now has a field %s, and the generated code needs that name for a method", label, name), noFlag)
			}
			return name
		},
		"goSet": func(path, want, variable string) string {
			f := b.field(path, want, true)
			if f == nil {
				return ""
			}
			if golang.IsPointer(f) {
				variable = "&" + variable
			}
			return f.Name + ": " + variable
		},
		"protocolVersion": func() string { return b.quote(b.model.Constants[0].Value) },
		"mimeType":        func() string { return b.quote(b.model.Constants[1].Value) },
		"extensionID":     func() string { return b.quote(b.model.Constants[2].Value) },
		"metaKey":         func() string { return b.quote(b.model.MetaKey) },
		"flatResourceKey": func() string { return b.quote(b.model.FlatResourceKey) },
	}
}

// quote returns a string literal in the language of the template.
func (b *Binder) quote(text string) string {
	if strings.HasSuffix(b.at.file, ".go.tmpl") {
		return strconv.Quote(text)
	}
	return typescript.Quote(text)
}

func (b *Binder) typeLabelled(label string) *model.Type {
	if types := b.types[label]; types != nil {
		return types[0]
	}
	return &model.Type{Kind: model.Any}
}
