package dataview

import (
	"encoding/json"
	"maps"
	"reflect"
	"time"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

// openerKey is where a result's _meta names its tool. The page needs that to read its data
// again, and some hosts do not tell it.
const openerKey = "synapsegen/tool"

// drawToolKey, in a tool's _meta, says that Views has added that tool.
const drawToolKey = "synapsegen/draws"

// A viewOpener is what the page is told of the tool that a result came from.
type viewOpener struct {
	Name     string `json:"name"`
	Title    string `json:"title"`
	ReadOnly bool   `json:"readOnly"`
	Hidden   bool   `json:"hidden,omitempty"`
	HasData  bool   `json:"hasData,omitempty"`
	At       string `json:"at,omitempty"`
}

func viewOpenerOf(tool drawing.Tool) viewOpener {
	return viewOpener{Name: tool.Name, Title: tool.Title, ReadOnly: tool.ReadOnly, Hidden: tool.Hidden}
}

// withViewOpener names the tool in a copy of its result's _meta.
func withViewOpener(own map[string]any, tool drawing.Tool, structured any) map[string]any {
	opener := viewOpenerOf(tool)
	opener.HasData, opener.At = viewHasData(structured), time.Now().UTC().Format(time.RFC3339)
	meta := map[string]any{}
	maps.Copy(meta, own)
	meta[openerKey] = opener
	return meta
}

// viewHasData tells structured content from null, without the cost of encoding it.
func viewHasData(structured any) bool {
	if raw, isRaw := structured.(json.RawMessage); isRaw {
		return len(raw) > 0 && string(raw) != "null"
	}
	switch value := reflect.ValueOf(structured); value.Kind() {
	case reflect.Map, reflect.Pointer, reflect.Slice:
		return !value.IsNil()
	default:
		return value.IsValid()
	}
}

// noteTool remembers a tool that opens the data view.
func (d *dataViewState) noteTool(sdkTool any) {
	if tool, err := listedTool(sdkTool); err == nil { // the SDK reports a bad tool
		d.openers.Store(tool.Name, tool)
	}
}

// resultMeta returns own, or a copy that names the tool if that opens the data view.
func (d *dataViewState) resultMeta(name string, own map[string]any, structured any) map[string]any {
	if tool, opens := d.openers.Load(name); opens {
		return withViewOpener(own, tool.(drawing.Tool), structured)
	}
	return own
}
