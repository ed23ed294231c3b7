package dataview

import "maps"

// openerKey is where a result's _meta names its tool. The data view needs that to read its data
// again, and some hosts do not tell it.
const openerKey = "synapsegen/tool"

// noteTool remembers a tool that opens the data view.
func (d *dataViewState) noteTool(sdkTool any) {
	if tool, err := listedTool(sdkTool); err == nil { // the SDK reports a bad tool
		d.openers.Store(tool.Name, map[string]any{"name": tool.Name, "title": tool.Title, "readOnly": tool.ReadOnly})
	}
}

// resultMeta names the tool in a copy of its result's _meta, if that tool opens the data view.
func (d *dataViewState) resultMeta(tool string, own map[string]any) map[string]any {
	opener, opens := d.openers.Load(tool)
	if !opens {
		return own
	}
	meta := map[string]any{}
	maps.Copy(meta, own)
	meta[openerKey] = opener
	return meta
}
