package bundle

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

// shieldCSS rewrites what esbuild would change the meaning of. Its output goes through showCustomValues.
func shieldCSS(text string) string { return hideCustomValues(nameImportLayers(text)) }

// nameImportLayers gives a name to the layer of each `@import "a.css" layer`. Without one, esbuild puts
// a.css and each file that it imports into layers of their own.
func nameImportLayers(text string) string {
	if !strings.Contains(strings.ToLower(text), "@import") {
		return text
	}
	tokens := splitCSS(text)
	var before, last cssToken // the two latest tokens that are neither space nor comment
	for i, t := range tokens {
		if t.isBlank() {
			continue
		}
		if strings.EqualFold(before.text, "@import") && strings.EqualFold(t.text, "layer") {
			tokens[i].text = fmt.Sprintf("layer(import-%.4x-%d)", sha256.Sum256([]byte(text)), i)
		}
		before, last = last, t
	}
	return joinCSS(tokens)
}
