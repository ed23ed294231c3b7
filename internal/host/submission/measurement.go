package submission

import (
	"fmt"
	"strings"
)

// A Measurement is Measurement of browser/common/inspector-api.ts: a view as it was mounted, in one theme.
type Measurement struct {
	Height      int
	Scrollers   []string
	Backgrounds []string
	Small       []string
	Faint       []string
	Theme       string `json:"-"`
}

// MeasurementQuestion asks the inspector for a Measurement.
var MeasurementQuestion = map[string]any{"kind": "measurement", "minTarget": minTarget}

// listing gives a fault that names the first few elements, or "" if there is none.
func listing(lead string, elements []string) string {
	const most = 4
	if len(elements) > most {
		elements = append(elements[:most:most], fmt.Sprintf("and %d more", len(elements)-most))
	}
	return when(len(elements) > 0, "%s: %s.", lead, strings.Join(elements, "; "))
}
