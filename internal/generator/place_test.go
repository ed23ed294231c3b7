package generator

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

// everywhere edits each object that has a key.
func everywhere(root object, key string, edit func(node object)) {
	walkJSON(root, "#", func(_ string, node object) {
		if properties, _ := node["properties"].(object); properties[key] != nil {
			edit(node)
		}
	})
}

func wantFindings(t *testing.T, o Options, wants ...string) {
	t.Helper()
	_, _, err := Generate(o)
	if testkit.WantAll(t, err, wants...); !errors.As(err, new(problem.Findings)) {
		t.Errorf("this would not exit 1: %v", err)
	}
}

func TestATypeThatMovedAndChanged(t *testing.T) {
	root := pinned(t)
	everywhere(root, "tool", func(node object) { renameKey(node, "tool", "definition") })
	everywhere(root, "inputSchema", func(node object) { renameKey(node, "inputSchema", "takes") })
	o := Options{Spec: save(t, root), Out: "p", Targets: []string{"go"}}
	wantFindings(t, o, "/properties/definition: the MCP type Tool is not at HostContext.toolInfo.tool", "--rename Tool=HostContext.toolInfo.definition")
	if _, err := NewValidator(o.Spec); !errors.As(err, new(problem.Findings)) {
		t.Errorf("validate went on with a guess: %v", err)
	}

	o.Renames = []string{"Tool=HostContext.nowhere"}
	wantFindings(t, o, "not at HostContext.nowhere, where --rename puts it", "--rename Tool=HostContext.toolInfo.definition")
	o.Renames = []string{"Tool=HostContext.toolInfo.definition"}
	files := mustGenerate(t, o).Files
	testkit.WantAll(t, string(files[filepath.Join("p", "types.go")]), "type Tool struct", "type ToolTakes struct")
	testkit.WantAll(t, string(files[filepath.Join("p", "protocol.go")]), "MethodToolsList ")
}

func TestATypeThatIsGone(t *testing.T) {
	root := pinned(t)
	everywhere(root, "icons", func(node object) { delete(at(node, "properties"), "icons") })
	o := Options{Spec: save(t, root), Out: "p"}
	wantFindings(t, o, "the MCP type Icon is not at Implementation.icons", "--rename Icon=none")
	o.Renames = []string{"Icon=none"}
	if methods := string(mustGenerate(t, o).Files[filepath.Join("p", "protocol.go")]); strings.Contains(methods, "MethodResourcesList ") {
		t.Error("resources/list is there without its Icon")
	}
}

func TestMembersThatTradeTags(t *testing.T) {
	root := pinned(t)
	everywhere(root, "type", func(node object) {
		if tag, _ := at(node, "properties")["type"].(object); tag["const"] == "text" {
			tag["const"] = "image"
		} else if tag["const"] == "image" {
			tag["const"] = "text"
		}
	})
	o := Options{Spec: save(t, root), Out: "p"}
	wantFindings(t, o, "--rename TextContentType.text=image")
	o.Renames = []string{"TextContentType.text=image"}
	testkit.WantAll(t, string(mustGenerate(t, o).Files[filepath.Join("p", "ts", "wire.ts")]), `TEXT_BLOCK = "image"`, `TEXT = "text"`)
}

func TestATypeThatTheSchemaDefines(t *testing.T) {
	root := pinned(t)
	params := at(root, "$defs/McpUiInitializeRequest/properties/params/properties")
	at(root, "$defs")["McpUiPeer"] = params["appInfo"]
	params["appInfo"] = object{"$ref": "#/$defs/McpUiPeer"}
	if m := mustOpen(t, save(t, root)); len(m.Guesses) > 0 || m.Type("Implementation").Resolve() != m.Type("Peer") {
		t.Errorf("Implementation is not another name for Peer: %v", m.Guesses)
	}
}

// A user may have added a shape to a supplement that gives no places.
func TestAShapeWithoutAPlace(t *testing.T) {
	dir := filepath.Dir(save(t, pinned(t)))
	notes, _ := jsonfile.Parse("", []byte(testkit.Read(t, testkit.Root("test", "released", "testdata", "specs", "format1", "2026-01-26", "supplement.json"))))
	notes.(object)["shapes"] = append(notes.(object)["shapes"].([]any), object{"name": "Insets", "traits": []any{"top", "left", "right"}})
	testkit.Write(t, filepath.Join(dir, "supplement.json"), string(jsonfile.Encode(notes)))
	if got := identifiers(mustOpen(t, dir)); !slices.Contains(got, "Insets: Bottom Left Right Top") {
		t.Error(got)
	}
}
