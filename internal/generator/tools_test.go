package generator

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/wire"
	"github.com/synapsegen/synapsegen/templates/go/dataview"
)

func TestADrawToolGetsNoTypes(t *testing.T) {
	set, _ := ToolsIn("ts", []wire.Tool{
		{Name: "draw_view_own"},
		{Name: "draw_view_added", Definition: object{"_meta": object{dataview.DrawToolKey: true}}},
	})
	text := string(set.Files[filepath.Join("ts", "tools.ts")])
	if !strings.Contains(text, "view_own") || strings.Contains(text, "view_added") {
		t.Errorf("got %s", text)
	}
}
