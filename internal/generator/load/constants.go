package load

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/supplement"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// declarations finds each constant in a release's .d.ts files. Its key is that in the supplement.
var declarations = []struct {
	key, name string
	pattern   *regexp.Regexp
}{
	{"mimeType", "RESOURCE_MIME_TYPE", exported("RESOURCE_MIME_TYPE")},
	{"extensionId", "EXTENSION_ID", exported("EXTENSION_ID")},
	{"flatResourceKey", "RESOURCE_URI_META_KEY", exported("RESOURCE_URI_META_KEY")},
	// No constant holds this one. It is the property whose type is a tool's or a resource's metadata.
	{"metaKey", "the _meta key of McpUiToolMeta", regexp.MustCompile(`(?m)^[ \t]+(?:readonly )?["']?([^\s"'?:*]+)["']?\??: McpUi\w*Meta\b`)},
}

func exported(name string) *regexp.Regexp {
	return regexp.MustCompile(`(?m)^export declare const ` + name + `\s*[=:]\s*"([^"\\\n]+)"\s*;`)
}

// constantsOf points to the values in s that a release declares.
func constantsOf(s *supplement.Supplement) map[string]*string {
	return map[string]*string{
		"mimeType":        &s.MIMEType.Value,
		"extensionId":     &s.ExtensionID.Value,
		"flatResourceKey": &s.FlatResourceKey.Value,
		"metaKey":         &s.MetaKey.Value,
	}
}

// parseConstants reads the constants from the text of a release's .d.ts files: all of them, or none.
func parseConstants(file string, text []byte) (map[string]string, error) {
	found := map[string]string{}
	var problems problem.List
	for _, d := range declarations {
		var values []string
		for _, match := range d.pattern.FindAllSubmatch(text, -1) {
			values = append(values, string(match[1]))
		}
		slices.Sort(values)
		fault := "is not declared as a plain string"
		if values = slices.Compact(values); len(values) == 1 {
			found[d.key] = values[0]
			continue
		} else if len(values) > 1 {
			found[d.key], fault = "", fmt.Sprintf("is declared as both %q and %q", values[0], values[1])
		}
		problems = append(problems, problem.Problem{
			File: file,
			Text: d.name + " " + fault,
			Remedy: fmt.Sprintf("Upgrade synapsegen. Or copy the package's %s into a spec folder, and set %s in its %s.",
				schemaEntry, d.key, supplementFile),
		})
	}
	if len(found) == 0 {
		return nil, nil
	}
	return found, problems.Err()
}

// changedConstants returns those of the constants that s gives another value.
func changedConstants(constants map[string]string, s *supplement.Supplement) map[string]string {
	constants, values := maps.Clone(constants), constantsOf(s)
	maps.DeleteFunc(constants, func(key, value string) bool { return *values[key] == value })
	return constants
}

func isDeclaration(entry string) bool {
	return strings.HasPrefix(entry, sourceEntry+"/") && strings.HasSuffix(entry, ".d.ts")
}
