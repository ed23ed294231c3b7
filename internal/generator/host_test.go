package generator

import (
	"bytes"
	"path/filepath"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestHostHalfWithGoAlone(t *testing.T) {
	t.Parallel()
	checker := newGoChecker()
	check := func(spec string, has, lacks []string) {
		t.Helper()
		files := mustGenerate(t, Options{Spec: spec, Out: "p", Targets: []string{"go"}}).Files
		pkg := checker.check(t, files)
		for want, ids := range map[bool][]string{true: has, false: lacks} {
			for _, id := range ids {
				if declares(pkg, id) != want {
					t.Errorf("%s declares %s: %t", spec, id, !want)
				}
			}
		}
		if bytes.Contains(files[filepath.Join("p", "protocol.go")], []byte("SynapseUI")) {
			t.Errorf("%s: the package comment offers what was not generated", spec)
		}
	}

	vendored, _ := filepath.Glob(testkit.Root("test", "released", "testdata", "*", "spec", "*"))
	for _, spec := range append(vendored, testkit.Release("1.2.2")) {
		check(spec, []string{"HostHandlers.OpenLink", "HostHandlers.Ping", "ToolMetaOf", "ToolMeta.VisibleTo", "CodeParseError"}, []string{"HostHandlers.ToolResult"})
	}

	root := pinned(t)
	renameKey(at(root, "$defs/McpUiToolMeta"), "visibility", "audience")
	at(root, "$defs/McpUiOpenLinkRequest/properties/method")["const"] = "ui/handle"
	at(root, "$defs")["McpUiWaveNotification"] = object{"type": "object", "properties": object{"method": object{"const": "ui/notifications/wave"}}}
	check(save(t, root), []string{"HostHandlers.Wave", "HostHandlers.MethodHandle"}, []string{"ToolMetaOf", "HostHandlers.OpenLink"})

	root = pinned(t)
	at(root, "$defs/McpUiToolMeta/properties")["visibleTo"] = object{"type": "string"}
	check(save(t, root), []string{"ToolMeta.VisibleTo"}, []string{"ToolMetaOf"})

	other := object{"$defs": object{"Code": object{"enum": []any{"parse-error", "other"}}, "HostHandlers": object{"type": "string"}}}
	check(save(t, other), []string{"CodeParseError", "HostHandlers"}, []string{"CodeParseErrorValue", "HostHandlersType", "CodeInternalError"})
}
