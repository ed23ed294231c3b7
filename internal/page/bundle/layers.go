package bundle

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/synapsegen/synapsegen/internal/page/csstoken"
)

// shieldCSS rewrites what esbuild would change the meaning of. Its output goes through showCustomValues.
func shieldCSS(text string) string { return hideCustomValues(nameImportLayers(text)) }

// nameImportLayers gives a name to the layer of each `@import "a.css" layer`. Without one, esbuild puts
// a.css and each file that it imports into layers of their own.
func nameImportLayers(text string) string {
	if !strings.Contains(strings.ToLower(text), "@import") {
		return text
	}
	tokens := csstoken.Split(text)
	var before, last csstoken.Token // the two latest tokens that are neither space nor comment
	for i, t := range tokens {
		if t.IsBlank() {
			continue
		}
		if strings.EqualFold(before.Text, "@import") && strings.EqualFold(t.Text, "layer") {
			tokens[i].Text = fmt.Sprintf("layer(import-%.4x-%d)", sha256.Sum256([]byte(text)), i)
		}
		before, last = last, t
	}
	return csstoken.Join(tokens)
}
