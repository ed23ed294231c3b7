package drawing

import (
	"slices"
	"strings"
)

// maxHelp is in characters. A description is written for a model, and may run to pages.
const maxHelp = 160

// tagOptions are those that a jsonschema tag has for invopop/jsonschema. The SDKs take such a tag for a description.
var tagOptions = strings.Fields(`required optional nullable enum default example title type format pattern readOnly writeOnly
	minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems maxItems uniqueItems`)

// helpOf returns the start of a description, without any options of a struct tag.
func helpOf(description string) string {
	const escapedComma = "\x00"
	var prose []string
	for part := range strings.SplitSeq(strings.ReplaceAll(description, `\,`, escapedComma), ",") {
		if name, value, _ := strings.Cut(strings.TrimSpace(part), "="); name == "description" {
			prose = append(prose, value)
		} else if !slices.Contains(tagOptions, name) {
			prose = append(prose, part)
		}
	}
	help := strings.Join(strings.Fields(strings.ReplaceAll(strings.Join(prose, ","), escapedComma, ",")), " ")
	characters := []rune(help)
	if len(characters) <= maxHelp {
		return help
	}
	help = string(characters[:maxHelp])
	if end := strings.LastIndex(help, ". "); end > maxHelp/8 { // an earlier one may end an abbreviation
		return help[:end+1]
	}
	return help + "…"
}
