package generator

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

const openLink = "$defs/McpUiOpenLinkRequest/properties"

func renameDefinition(root object, old, name string) {
	at(root, "$defs")[name] = at(root, "$defs")[old]
	delete(at(root, "$defs"), old)
}

// renameAllOfOpenLink changes the method, its definitions and its field at once.
func renameAllOfOpenLink(root object) {
	at(root, openLink+"/method")["const"] = "ui/open-url"
	renameKey(at(root, openLink+"/params"), "url", "href")
	renameDefinition(root, "McpUiOpenLinkRequest", "McpUiOpenUrlRequest")
	renameDefinition(root, "McpUiOpenLinkResult", "McpUiOpenUrlResult")
}

func TestCompileErrors(t *testing.T) {
	for name, c := range map[string]struct {
		edit func(root object)
		want []string
	}{
		"all in one run": {renameAllOfOpenLink, []string{"templates/ts/wire.ts.tmpl:", "It affects: synapse-ui.iife.js, synapse.iife.js, ts", "--rename ui/open-link=ui/open-url", "--rename OpenLinkParams.url=href"}},
		"method removed": {func(r object) { delete(at(r, "$defs"), "McpUiToolInputNotification") }, []string{"the method ui/notifications/tool-input is gone", "It affects: synapse-ui.iife.js, synapse.iife.js, ts", "Nothing new looks like it"}},
		"field removed": {func(r object) {
			delete(at(r, "$defs/McpUiSizeChangedNotification/properties/params/properties"), "height")
		}, []string{"the field SizeChangedParams.height is gone"}},
		"field retyped": {func(r object) { at(r, openLink+"/params/properties/url")["type"] = "number" }, []string{"OpenLinkParams.url is now number, and the generated code needs string"}},
		"kind changed":  {func(r object) { renameDefinition(r, "McpUiOpenLinkRequest", "McpUiOpenLinkNotification") }, []string{"ui/open-link is now a notification"}},
		"newly required": {func(r object) {
			at(r, openLink+"/params")["required"] = []any{"url", "target"}
			at(r, "$defs/McpUiSizeChangedNotification/properties/params")["required"] = []any{"width"}
			at(r, "$defs/McpUiResourceTeardownResult")["required"] = []any{"saved"}
			at(r, "$defs/McpUiToolMeta")["required"] = []any{"entrypoints"}
		}, []string{"now requires OpenLinkParams.target", "SizeChangedParams.width", "ResourceTeardownResult.saved", "ToolMeta.entrypoints"}},
		"one copy changed": {func(r object) {
			renameKey(at(r, "$defs/McpUiHostContextChangedNotification/properties/params"), "theme", "scheme")
		}, []string{"copies of HostContext disagree"}},
		"map values retyped": {func(r object) {
			walkJSON(r, "#", func(_ string, node object) {
				if strings.Contains(fmt.Sprint(node["propertyNames"]), "--font-sans") {
					node["additionalProperties"] = object{"properties": object{"light": object{"type": "string"}}}
				}
			})
			at(r, "$defs/McpUiUpdateModelContextRequest/properties/params/properties/structuredContent")["additionalProperties"] = object{"type": "string"}
		}, []string{"HostStyles.variables is now map of object", "UpdateModelContextParams.structuredContent is now map of string"}},
		"list items retyped": {func(r object) { at(r, "$defs/McpUiClientCapabilities/properties/mimeTypes/items")["type"] = "number" }, []string{"mimeTypes is now list of number"}},
		"server half":        {func(r object) { renameKey(at(r, "$defs/McpUiToolMeta"), "resourceUri", "viewUri") }, []string{"view/names.go.tmpl:", "It affects: go\n", "--rename ToolMeta.resourceUri=viewUri"}},
	} {
		t.Run(name, func(t *testing.T) {
			root := pinned(t)
			c.edit(root)
			o := Options{Spec: save(t, root), Out: "p"}
			_, _, err := Generate(o)
			if testkit.WantAll(t, err, c.want...); !errors.As(err, new(problem.Findings)) {
				t.Errorf("this would not exit 1: %v", err)
			}
			o.Targets = []string{"go"}
			mustGenerate(t, o)
		})
	}
}

func TestRenameFlags(t *testing.T) {
	root := pinned(t)
	renameAllOfOpenLink(root)
	spec := save(t, root)
	for flags, want := range map[string]string{
		"ui/open-link=ui/open-url OpenLinkParams.url=href":              "",
		"ui/open-link=ui/open-url OpenURLParams.url=href":               "",
		"ui/open-link=ui/open-url OpenLinkParams.url=href ui/nope=ui/x": "--rename ui/nope=ui/x matches nothing",
		"ui/open-link=ui/open-uri OpenLinkParams.url=href":              "Did you mean --rename ui/open-link=ui/open-url?",
		"ui/open-link=ui/open-url OpenLinkParams.url=link":              "--rename OpenLinkParams.url=link matches nothing",
		"ui/open-link=ui/open-url ui/open-link=ui/x":                    "two new names",
		"ui/open-link": "is not OLD=NEW",
		"ui/open-link=ui/open-url OpenLinkParams.url=href Theme.dark=no": "--rename Theme.dark=no matches nothing",
	} {
		_, warnings, err := Generate(Options{Spec: spec, Out: "p", Renames: strings.Fields(flags)})
		if testkit.WantAll(t, err, want); want == "" && (err != nil || warnings != nil) || errors.As(err, new(problem.Findings)) {
			t.Errorf("%s: %v %v", flags, err, warnings)
		}
	}
}

func TestNewMessageIsCallable(t *testing.T) {
	t.Parallel()
	root := pinned(t)
	at(root, "$defs")["McpUiShareRequest"] = object{"required": []any{"method", "params"}, "properties": object{
		"method": object{"const": "ui/share"},
		"params": object{"required": []any{"text"}, "properties": object{"text": object{"type": "string"}}},
	}}
	at(root, "$defs")["McpUiShareResult"] = object{"properties": object{"shared": object{"type": "boolean"}}}
	spec, dir := filepath.Dir(save(t, root)), newModule(t)
	_, warnings, _ := Generate(Options{Spec: spec, Out: "p"})
	testkit.WantAll(t, warnings, "the direction of ui/share is unknown")

	testkit.Write(t, filepath.Join(spec, "overrides.json"), `{"messages": [{"method": "ui/share", "direction": "view-to-host"}]}`)
	if _, warnings, _ := Generate(Options{Spec: spec, Out: "p"}); warnings != nil {
		t.Error(warnings)
	}
	mustWrite(t, Options{Spec: spec, Out: filepath.Join(dir, "p")})
	testkit.Write(t, filepath.Join(dir, "use.go"), `package use
import "scratch/p"
var _, _ = (&p.ShareRequest{Params: p.ShareParams{Text: string(p.MethodShare)}}).Reply(p.ShareResult{})`)
	testkit.Run(t, dir, "go", "vet", ".")
	testkit.Write(t, filepath.Join(dir, "use.ts"), `import { connect, SHARE_METHOD } from "./p/ts/index.js";
const app = await connect({ name: "", version: "" });
export const shared: boolean | undefined = (await app.request(SHARE_METHOD, { text: "" })).shared;
// @ts-expect-error
app.handle(SHARE_METHOD, () => ({}));`)
	if text, err := testkit.TSC(t, dir, []string{"use.ts"}); err != nil {
		t.Error(text)
	}
}

func TestNamesThatMeanSomethingElse(t *testing.T) {
	const input, partial = "ui/notifications/tool-input", "ui/notifications/tool-input-partial"
	method := func(r object, definition, name string) {
		at(r, "$defs/McpUi"+definition+"/properties/method")["const"] = name
	}
	swap := func(node object, a, b string) {
		renameKey(node, a, fresh)
		renameKey(node, b, a)
		renameKey(node, fresh, b)
	}
	for flags, edit := range map[string]func(root object){
		input + "=" + partial + " " + partial + "=" + input: func(r object) {
			method(r, "ToolInputNotification", partial)
			method(r, "ToolInputPartialNotification", input)
		},
		input + "=ui/notifications/whole " + partial + "=" + input: func(r object) {
			method(r, "ToolInputNotification", "ui/notifications/whole")
			method(r, "ToolInputPartialNotification", input)
			renameDefinition(r, "McpUiToolInputNotification", "McpUiWholeNotification")
			renameDefinition(r, "McpUiToolInputPartialNotification", "McpUiToolInputNotification")
		},
		// No client uses these two.
		"ui/download-file=ui/set-view-state ui/set-view-state=ui/download-file": func(r object) {
			method(r, "DownloadFileRequest", "ui/set-view-state")
			method(r, "SetViewStateRequest", "ui/download-file")
		},
		"SizeChangedParams.height=width SizeChangedParams.width=height": func(r object) {
			swap(at(r, "$defs/McpUiSizeChangedNotification/properties/params"), "width", "height")
		},
	} {
		root := pinned(t)
		edit(root)
		o := Options{Spec: save(t, root), Out: "p"}
		wantFindings(t, o, append(strings.Fields(flags), "now means something else")...)
		wantFindings(t, Options{Spec: o.Spec, Out: "p", Targets: []string{"go"}}, strings.Fields(flags)[0])
		o.Renames = strings.Fields(flags)
		mustGenerate(t, o)
	}
}

// The clients take any value as structured content, so its type alone would never fail a binding.
func TestSwapWithAFieldOfAnyType(t *testing.T) {
	root := pinned(t)
	walkJSON(root, "#", func(_ string, node object) {
		if props, _ := node["properties"].(object); props["structuredContent"] != nil && props["isError"] != nil {
			props["structuredContent"], props["isError"] = props["isError"], props["structuredContent"]
		}
	})
	wantFindings(t, Options{Spec: save(t, root), Out: "p"}, "CallToolResult.structuredContent=isError", "CallToolResult.isError=structuredContent")
}

func TestChainThroughAFieldOfAnyType(t *testing.T) {
	root := pinned(t)
	walkJSON(root, "#", func(_ string, node object) {
		if props, _ := node["properties"].(object); props["structuredContent"] != nil && props["isError"] != nil {
			renameKey(node, "_meta", "extras")
			renameKey(node, "structuredContent", "_meta")
		}
	})
	wantFindings(t, Options{Spec: save(t, root), Out: "p"}, "CallToolResult.structuredContent=_meta", "CallToolResult._meta=extras")
}

// withDisplayModes returns the pinned schema with other names for inline, fullscreen and pip.
func withDisplayModes(t *testing.T, modes ...string) string {
	root := pinned(t)
	walkJSON(root, "#", func(_ string, node object) {
		if members, _ := node["anyOf"].([]any); len(members) == 3 && members[2].(object)["const"] == "pip" {
			members = nil
			for _, mode := range modes {
				members = append(members, object{"type": "string", "const": mode})
			}
			node["anyOf"] = members
		}
	})
	return save(t, root)
}

func TestValuesThatPassTheirNamesOn(t *testing.T) {
	for modes, flags := range map[string]string{
		"inline pip floating":       "DisplayMode.pip=floating",
		"inline pip floating modal": "DisplayMode.pip=floating",
		"fullscreen pip floating":   "DisplayMode.fullscreen=pip DisplayMode.pip=floating",
		"pip inline fullscreen":     "",
		"inline pip":                "",
		"inline pip full-screen":    "",
	} {
		o := Options{Spec: withDisplayModes(t, strings.Fields(modes)...), Out: "p", Targets: []string{"go"}}
		if flags != "" {
			wantFindings(t, o, append(strings.Fields(flags), "now means something else")...)
			o.Renames = strings.Fields(flags)
		}
		mustGenerate(t, o)
	}
}

func TestGenerateTakesTheFlagsOfOtherCommands(t *testing.T) {
	o := Options{Spec: withDisplayModes(t, "inline", "fullscreen", "floating"), Out: "p", Renames: []string{"DisplayMode.pip=floating"}}
	_, err := NewHostSpec(o.Spec)
	testkit.WantAll(t, err, "--rename "+o.Renames[0])
	mustGenerate(t, o)
	o.Renames = []string{"DisplayMode.pip=typo"}
	_, _, err = Generate(o)
	testkit.WantAll(t, err, "matches nothing")
}

func TestDeprecatedNames(t *testing.T) {
	root := pinned(t)
	size := at(root, "$defs/McpUiSizeChangedNotification/properties/params/properties")
	size["blockSize"] = object{"type": "number"}
	at(size, "height")["deprecated"], at(size, "width")["deprecated"] = true, true
	at(root, "$defs/McpUiOpenLinkRequest")["deprecated"] = true
	walkJSON(root, "#", func(_ string, node object) {
		if node["const"] == "--font-sans" {
			node["deprecated"] = true
		}
	})
	o := Options{Spec: save(t, root), Out: "p"}
	_, warnings, err := Generate(o)
	if testkit.WantAll(t, warnings, "wire.ts.tmpl:", "deprecates the field SizeChangedParams.height", "the method ui/open-link", "the value StyleVariableKey.--font-sans"); err != nil || len(warnings) != 3 {
		t.Error(err, warnings)
	}
	o.Renames = []string{"SizeChangedParams.height=blockSize"}
	if _, warnings, err := Generate(o); err != nil || len(warnings) != 2 {
		t.Error(err, warnings)
	}
}
