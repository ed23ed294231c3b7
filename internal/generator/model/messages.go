package model

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/naming"
	"github.com/synapsegen/synapsegen/internal/generator/schema"
	"github.com/synapsegen/synapsegen/internal/generator/supplement"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// A frame is a message whose types are not built yet.
type frame struct {
	*Message
	node, result *schema.Node
	doc          string
}

// baseName returns a message's name without its kind: OpenLink for OpenLinkRequest.
func baseName(name string) string {
	return cmp.Or(strings.TrimSuffix(strings.TrimSuffix(name, "Request"), "Notification"), name)
}

// findMessages treats each definition with a constant method as a message.
func (b *builder) findMessages(s Source) []frame {
	byName, byMethod := map[string]*schema.Node{}, map[string]*schema.Node{}
	for _, d := range s.Definitions {
		byName[d.Name] = d
		if method, ok := d.Method(); ok {
			byMethod[method] = b.choose(method, byMethod[method], d)
		}
	}
	notes := b.notesByMethod(s)

	var frames []frame
	for _, method := range slices.Sorted(maps.Keys(byMethod)) {
		n := byMethod[method]
		note := notes[method]
		short := naming.Suffix(strings.TrimPrefix(strings.TrimPrefix(method, "ui/"), "notifications/"))
		if !strings.HasPrefix(method, "ui/") {
			short = naming.Suffix(method)
		}
		constant := b.override(n.Props["method"].Place, "Method"+short)
		f := frame{node: n, doc: note.Doc, Message: &Message{
			Method:         method,
			Const:          constant,
			TSConst:        naming.Screaming(cmp.Or(strings.TrimPrefix(constant, "Method"), constant)) + "_METHOD",
			Request:        isRequest(n, method),
			Direction:      note.Direction,
			Phase:          note.Phase,
			ParamsRequired: n.Required["params"],
		}}
		if f.Request {
			formerly := baseName(note.Definition) + "Result"
			if s.Renames[formerly] != "" {
				b.model.UsedRenames = append(b.model.UsedRenames, formerly)
			}
			f.result = cmp.Or(byName[baseName(n.Name)+"Result"], byName[note.Result], byName[cmp.Or(s.Renames[formerly], formerly)])
			if f.result == nil {
				f.result, f.ResultUnknown = byName["EmptyResult"], true
				entry := fmt.Sprintf(`{"method": %q, "result": "NAME"}`, method)
				b.warn(s, n, fmt.Sprintf("no result is known for %s, so it is an object of any keys", method), entry)
			}
			b.payloads[f.result] = true
		}
		if f.Direction == "" {
			entry := fmt.Sprintf(`{"method": %q, "direction": "view-to-host"}`, method)
			b.warn(s, n, fmt.Sprintf("the direction of %s is unknown, so both sides may send it", method), entry)
		}
		for _, key := range n.PropKeys() {
			if !slices.Contains([]string{"jsonrpc", "id", "method", "params"}, key) {
				text := fmt.Sprintf("a message with the member %q is not supported", key)
				b.report(n.Props[key].Place, text, "JSON-RPC allows jsonrpc, id, method and params.")
			}
		}
		b.frames[n], b.payloads[n.Props["params"]] = f.Message, true
		frames = append(frames, f)
	}
	return frames
}

// choose settles two definitions of one method. A union of a single message is exported as a copy
// of it, under a name that says less about the method.
func (b *builder) choose(method string, first, second *schema.Node) *schema.Node {
	if first == nil {
		return second
	}
	x, y := first.Props["params"], second.Props["params"]
	if x != y && (x == nil || y == nil || x.Resolve() != y.Resolve()) {
		b.report(second.Place, fmt.Sprintf("the method %s is also defined at %s", method, first.Pointer), "Remove one of the two definitions.")
	}
	if naming.SharedWords(second.Name, method) > naming.SharedWords(first.Name, method) {
		return second
	}
	return first
}

// notesByMethod merges the notes on each message. The user's own come first.
func (b *builder) notesByMethod(s Source) map[string]supplement.MessageNote {
	lists := [][]supplement.MessageNote{s.Overrides.Messages}
	if s.Notes != nil {
		lists = append(lists, s.Notes.Messages)
	}
	byMethod := map[string]supplement.MessageNote{}
	for _, notes := range lists {
		for i, method := range supplement.Recognize(notes, s.Definitions, s.Renames) {
			note, merged := notes[i], byMethod[method]
			if method == "" {
				continue
			}
			if s.Renames[note.Method] == method {
				b.model.UsedRenames = append(b.model.UsedRenames, note.Method)
			}
			byMethod[method] = supplement.MessageNote{
				Definition: cmp.Or(merged.Definition, note.Definition),
				Direction:  cmp.Or(merged.Direction, note.Direction),
				Result:     cmp.Or(merged.Result, note.Result),
				Phase:      cmp.Or(merged.Phase, note.Phase),
				Doc:        cmp.Or(merged.Doc, note.Doc),
			}
		}
	}
	return byMethod
}

func isRequest(n *schema.Node, method string) bool {
	if strings.HasSuffix(n.Name, "Notification") {
		return false
	}
	return strings.HasSuffix(n.Name, "Request") || n.Props["id"] != nil || !strings.Contains(method, "notifications/")
}

func (b *builder) warn(s Source, n *schema.Node, text, entry string) {
	if s.Notes != nil {
		b.model.Warnings = append(b.model.Warnings, problem.Problem{
			File: n.File, Place: n.Pointer, Text: text,
			Remedy: fmt.Sprintf(`To settle it, put {"messages": [%s]} in overrides.json in the spec folder.`, entry),
		})
	}
}

func (b *builder) finishMessage(f frame) {
	empty := &Type{Kind: Empty, Schema: &schema.Node{Kind: schema.Object}}
	f.Type, f.Params = b.typeOf(f.node), empty
	f.Type.Doc = cmp.Or(f.Type.Doc, f.doc)
	if params := f.node.Props["params"]; params != nil && params.Resolve().Kind != schema.Never {
		f.Params = b.typeOf(params)
	}
	if f.result != nil {
		f.Result = b.typeOf(f.result)
	} else if f.Request {
		f.Result = empty
	}
	b.model.Messages = append(b.model.Messages, f.Message)
}
