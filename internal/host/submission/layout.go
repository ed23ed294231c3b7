package submission

import (
	"fmt"
	"strings"
)

// A Layout is Layout of browser/common/inspector-api.ts: a view as it was mounted, in one theme.
type Layout struct {
	Height      int
	Scrollers   []string
	Backgrounds []string
	Small       []string
	Faint       []string
	Theme       string `json:"-"`
}

// LayoutQuestion asks the inspector for a Layout.
var LayoutQuestion = map[string]any{"kind": "layout", "minTarget": minTarget}

// listing gives a fault that names the first few elements, or "" if there is none.
func listing(lead string, elements []string) string {
	const most = 4
	if len(elements) > most {
		elements = append(elements[:most:most], fmt.Sprintf("and %d more", len(elements)-most))
	}
	return when(len(elements) > 0, "%s: %s.", lead, strings.Join(elements, "; "))
}
