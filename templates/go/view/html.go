package view

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

var endsScript = regexp.MustCompile(`(?i)</script|<!--`)

// Render returns the page with data baked in, and the client inlined at the start of its head. The
// page works on its own too, outside any host. It gets no client if Script is [NoScript], or if
// <!--__SYNAPSE_NO_SCRIPT__--> is among the comments that it starts with.
func (ui *SynapseUI) Render(data any) (string, error) {
	if ui.views != nil {
		return ui.render(ui.views.page(""), data)
	}
	return ui.render(ui.HTML, data)
}

func (ui *SynapseUI) render(html string, data any) (string, error) {
	if ui.builtIn != nil {
		if err := ui.builtIn.check(data); err != nil {
			return "", err
		}
	}
	page, script := strings.TrimPrefix(html, "\ufeff"), cmp.Or(ui.Script, SynapseUIScript)
	switch {
	case strings.TrimSpace(page) == "":
		return "", errors.New("the HTML is empty")
	case !utf8.ValidString(page):
		return "", errors.New("the HTML is not UTF-8")
	case endsScript.MatchString(script):
		return "", errors.New("the script contains </script or <!--, so it cannot be inlined")
	case data != nil && !strings.Contains(page, dataMarker):
		return "", errors.New("the HTML has no place for data: add " + dataElement)
	}
	// json.Marshal escapes <, so the data cannot end its script element.
	baked, err := json.Marshal(data)
	if err != nil {
		return "", fmt.Errorf("baking data in: %w", err)
	}
	if script == NoScript {
		script = ""
	}
	return renderPage(page, script, string(baked)), nil
}
