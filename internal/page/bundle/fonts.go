package bundle

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2/css"
)

// The default CSP blocks every font that has a URL, a data: URL included. A FontFace that is made
// from bytes has none, so a script stands in for each @font-face rule with a local file.

// fontScheme marks the URL of a local font on its way through esbuild.
const fontScheme = "local-font:"

func fontURL(path string) string { return fontScheme + hex.EncodeToString([]byte(path)) }

// fontFormats lists what browsers read, the smallest first.
var fontFormats = []string{".woff2", ".woff", ".otf", ".ttf", ".ttc"}

func isFont(path string) bool {
	return slices.Contains(fontFormats, extension(path)) || extension(path) == ".eot"
}

var (
	leftoverFont = regexp.MustCompile(fontScheme + `[0-9a-f]*`)
	base64URL    = regexp.MustCompile(`(?i)^data:[^,]*;base64,([a-z0-9+/=]+)$`)
	dashedLetter = regexp.MustCompile(`-[a-z]`)
)

// extractFonts takes the rules for local fonts out of minified CSS, and returns the script that loads them.
func (b *build) extractFonts(text string, at Position) (rest, script string) {
	var kept strings.Builder
	for tokens := splitCSS(text); len(tokens) > 0; tokens = tokens[1:] {
		if strings.EqualFold(tokens[0].text, "@font-face") {
			end := slices.IndexFunc(tokens, func(t cssToken) bool { return t.kind == css.RightBraceToken })
			if statement := b.fontFace(tokens[min(2, len(tokens)):max(end, min(2, len(tokens)))], at); statement != "" {
				script, tokens = script+statement, tokens[end:]
				continue
			}
		}
		kept.WriteString(tokens[0].text)
	}
	if leftoverFont.MatchString(kept.String()) {
		b.fail(at, "these styles name a font file that no browser can use there",
			"Name a WOFF2, WOFF, OTF or TTF file, in the src of a @font-face rule.")
	}
	return kept.String(), script
}

// fontFace returns the statement for the declarations of one rule, or "" if it has no local font.
func (b *build) fontFace(tokens []cssToken, at Position) string {
	var family, data string
	descriptors := map[string]string{}
	for len(tokens) > 0 {
		end := slices.IndexFunc(tokens, func(t cssToken) bool { return t.kind == css.SemicolonToken })
		if end < 0 {
			end = len(tokens)
		}
		switch name, value, _ := strings.Cut(joinCSS(tokens[:end]), ":"); strings.ToLower(name) {
		case "font-family":
			family = unquoteCSS(value)
		case "src":
			data = b.fontData(tokens[:end], at)
		default:
			name = strings.TrimPrefix(strings.ToLower(name), "font-")
			descriptors[dashedLetter.ReplaceAllStringFunc(name, func(s string) string { return strings.ToUpper(s[1:]) })] = value
		}
		tokens = tokens[min(end+1, len(tokens)):]
	}
	if data == "" {
		return ""
	}
	options, _ := json.Marshal(descriptors) // a map of strings cannot fail
	return fmt.Sprintf(`document.fonts.add(new FontFace(%s,Uint8Array.from(atob("%s"),c=>c.charCodeAt(0)),%s));`,
		jsString(family), data, options)
}

// fontData returns the best local font in the value of a src, in base64.
func (b *build) fontData(src []cssToken, at Position) string {
	var paths []string
	for _, t := range src {
		ref, _ := t.url()
		if match := base64URL.FindStringSubmatch(ref); match != nil && !strings.Contains(ref, "fontobject") && !strings.Contains(ref, "svg+xml") {
			return match[1]
		}
		if path, err := hex.DecodeString(strings.TrimPrefix(ref, fontScheme)); err == nil && strings.HasPrefix(ref, fontScheme) {
			paths = append(paths, string(path))
		}
	}
	for _, format := range fontFormats {
		if i := slices.IndexFunc(paths, func(path string) bool { return extension(path) == format }); i >= 0 {
			data, err := b.read(paths[i])
			if err != nil {
				b.report(at, err)
			}
			return base64.StdEncoding.EncodeToString(data)
		}
	}
	return ""
}

// jsString quotes text for a script. It escapes "<", so the text cannot end the element.
func jsString(text string) string {
	quoted, _ := json.Marshal(text) // a string cannot fail
	return string(quoted)
}
