package view

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
	"github.com/synapsegen/synapsegen/templates/go/ui"
)

// Views returns one view for several tools, whose results are drawn by Go functions or laid out by their shape:
//
//	views := Views("ui://issues/view.html", list.View(drawIssues), ui.AutoView("get_me"))
//	err := views.Register(server)
//
// Register marks those tools whenever the server lists them, unless one has a view of its own, so they may be added
// before or after it, or not at all. It adds one read-only tool that only views see, which draws a result that came
// without its drawing. A function outranks AutoView, and it reports two functions for one tool.
//
// A call of one of the tools asks the server for its tools/list, so that a drawing offers only what this client may call.
// Leave the view's HTML, Script and Data as they are.
func Views(uri string, views ...ui.View) *SynapseUI {
	set := &viewSet{draws: map[string]func(drawing.Source) drawing.Drawing{}}
	var err error
	for i, view := range views {
		for _, tool := range view.Tools {
			if tool == "" {
				err = errors.Join(err, fmt.Errorf("view number %d is for a tool with no name", i+1))
			}
			if set.draws[tool] == nil {
				set.draws[tool] = view.Draw
			} else if view.Draw != nil {
				err = errors.Join(err, fmt.Errorf("the tool %q has two views", tool))
			}
		}
	}
	set.view = &SynapseUI{URI: uri, Script: NoScript, Versioned: true, builtIn: &dataViewState{err: err}, views: set}
	return set.view
}

// A viewSet is what Views serves, in terms of no SDK.
type viewSet struct {
	view  *SynapseUI
	draws map[string]func(drawing.Source) drawing.Drawing // by tool, and nil for one that is laid out by its shape
}

func (v *viewSet) has(tool string) bool {
	_, found := v.draws[tool]
	return found
}

func (v *viewSet) tools() []string { return slices.Sorted(maps.Keys(v.draws)) }

func (v *viewSet) page(tool string) string { return viewPage(v.layout(tool)) }

// layout tells the page its tool, since a host may strip _meta and name no tool either.
func (v *viewSet) layout(tool string) string {
	drawn := slices.DeleteFunc(v.tools(), func(name string) bool { return v.draws[name] == nil })
	return string(jsonOf(struct {
		Tool     string   `json:"tool,omitempty"`
		DrawTool string   `json:"drawTool"`
		Drawn    []string `json:"drawn"`
	}{tool, v.drawToolName(), append([]string{}, drawn...)}))
}

func (v *viewSet) version() string { return viewPageHash() + v.layout("") }

// viewPageHash spares a server that is built for each request from reading the page each time.
var viewPageHash = sync.OnceValue(func() string { return fmt.Sprintf("%x", sha256.Sum256([]byte(viewPage("")))) })

// shows reports whether a tool with this _meta is one of the set's, and has no other view.
func (v *viewSet) shows(tool string, meta map[string]any) bool {
	if !v.has(tool) {
		return false
	}
	flat, _ := meta[flatURIKey].(string)
	uri := cmp.Or(memberOf[string](jsonOf(meta[settingsKey]), viewURIKey), flat)
	return uri == "" || v.view.Serves(uri)
}

const (
	// drawingKey is where a result's _meta has its drawing.
	drawingKey = "synapsegen/drawing"
	// maxDrawnResult is the most bytes of a result with its drawing. Claude is reported to take 150,000 characters.
	maxDrawnResult = 140_000
)

// A sentDrawing is a drawing as the page gets it.
type sentDrawing struct {
	ID   string      `json:"id,omitempty"`   // only in a result's _meta
	Tool *viewOpener `json:"tool,omitempty"` // only from the draw tool
	drawing.Drawing
}

// A finishedCall is a call of a tool, and its result.
type finishedCall struct {
	tool                           string
	arguments, structured, content any
	texts                          []string // of each block, or "" for one of another kind
	meta                           map[string]any
	succeeded                      bool // it is no error, and asks for no input
}

// finish returns the _meta for a result of one of the set's tools, and what [SynapseUI.MirrorText] does.
func (v *viewSet) finish(call finishedCall, ask listingPage) (meta map[string]any, text string, at int) {
	listing, err := readListing(ask)
	if err != nil {
		fault := drawing.Fault{Finding: drawing.BadDrawing, Text: fmt.Sprintf("The result of %s was not drawn: %v.", call.tool, err)}
		meta = map[string]any{}
		maps.Copy(meta, call.meta)
		meta[drawingKey] = sentDrawing{ID: rand.Text(), Drawing: drawing.Drawing{Faults: []drawing.Fault{fault}}}
		return meta, "", 0
	}
	tool, isListed := listing.find(call.tool)
	if !isListed || !v.shows(call.tool, listing[call.tool].meta) {
		return call.meta, "", 0
	}
	meta = withViewOpener(call.meta, tool, call.structured)
	if !tool.ReadOnly && !v.view.NoMirror { // the page can call any other tool again
		call.structured = jsonOf(call.structured) // once, for the drawing too
		text, at = mirrorText(jsonOf(call.structured), call.texts)
	}
	if v.draws[call.tool] != nil && call.succeeded {
		meta[drawingKey] = sentDrawing{ID: rand.Text(), Drawing: v.drawToFit(call, listing, meta, text)}
	}
	return meta, text, at
}

// drawToFit leaves out the root if the result has no room for it, beside its new _meta and its copy in text.
func (v *viewSet) drawToFit(call finishedCall, listing toolListing, meta map[string]any, mirror string) (drawn drawing.Drawing) {
	texts := slices.DeleteFunc(slices.Clone(call.texts), func(text string) bool { return text == "" })
	if len(mirror) > maxDrawnResult || slices.ContainsFunc(texts, func(text string) bool { return len(text) > maxDrawnResult }) {
		return drawn // without encoding any of it
	}
	structured := jsonOf(call.structured)
	room := maxDrawnResult - len(structured) - len(jsonOf([]any{call.content, meta, mirror}))
	if room <= 0 {
		return drawn
	}
	drawn = v.draws[call.tool](drawing.Source{
		Tool: call.tool, Arguments: jsonOf(call.arguments), Structured: structured, Texts: texts, IsWhole: true, Listed: listing.find,
	})
	if len(drawn.Root)+len(jsonOf(drawn.Faults)) > room {
		drawn.Root = nil
	}
	return drawn
}
