package projectfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/synapsegen/synapsegen/internal/generator/similar"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// maxSize is far more than any project needs. It bounds what aliases can expand to.
const maxSize = 64 << 10

// examples show a value of the right form where the key's type alone would not.
var examples = map[string]string{
	"rename":  "[ui/open-link=ui/open-url]",
	"targets": "[server, ts]",
	"command": "[go, run, .]",
	"env":     `{LOG_LEVEL: debug, TOKEN: "${TOKEN}"}`,
	"header":  `["Authorization: Bearer ${TOKEN}"]`,
	"tools":   "[get_issue, close_issue]",
	"timeout": "2m",
	"pages":   "[ui/*.html]",
	"before":  "[[npm, run, css]]",
	"host":    "[spec, harsh]",
	"call":    `['search={"query": "go"}']`,
	"allow":   "[tool-error:close_issue, overflow]",

	"css-variables": "[--brand, --vscode-*]",
}

// decode fills in the fields that have a yaml tag, and reports every key that it cannot take.
func (f *File) decode(data []byte) error {
	root, err := parseYAML(f.Path, data)
	if err != nil || root == nil {
		return err
	}
	fields := f.fields()
	var problems problem.List
	for pair := range slices.Chunk(root.Content, 2) {
		key, value := pair[0].Value, pair[1]
		p := problem.Problem{File: f.Path, Place: fmt.Sprint(pair[0].Line)}
		if field, known := fields[key]; !known {
			p.Text, p.Remedy = fmt.Sprintf("there is no key %q", key), suggestKey(key, slices.Sorted(maps.Keys(fields)))
		} else if first, repeated := f.lines[key]; repeated {
			p.Text, p.Remedy = fmt.Sprintf("%s is set on line %d too", key, first), "Keep one of them."
		} else if wrong := decodeValue(value, field); wrong != nil {
			p.Place, p.Text = fmt.Sprint(wrong.Line), fmt.Sprintf("%s must be %s", key, describe(field.Type()))
			if example, ok := examples[key]; ok {
				p.Remedy = fmt.Sprintf("For example: %s: %s", key, example)
			}
		}
		if f.lines[key] = pair[0].Line; p.Text != "" {
			problems = append(problems, p)
		}
	}
	return problems.Err()
}

// parseYAML returns the file's mapping, or nil if it holds nothing but comments.
func parseYAML(path string, data []byte) (*yaml.Node, error) {
	if len(data) > maxSize {
		return nil, problem.Problem{File: path, Text: fmt.Sprintf("larger than the limit of %d KiB", maxSize>>10)}
	}
	text, err := jsonfile.Text(path, data)
	if err != nil {
		return nil, err
	}
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return root, nil
		} else if err != nil {
			return nil, problem.Problem{
				File:   path,
				Text:   "not valid YAML: " + strings.TrimPrefix(err.Error(), "yaml: "),
				Remedy: cmp.Or(pastedHint(text), `Indent with spaces. Put a value in quotes if it starts with "*", or holds ": ", a comma or a brace.`),
			}
		}
		node := document.Content[0]
		p := problem.Problem{File: path, Place: fmt.Sprint(node.Line)}
		switch {
		case isNull(node):
			continue
		case root != nil:
			p.Text, p.Remedy = "a second YAML document starts here", "Remove the --- above it."
		case node.Kind != yaml.MappingNode:
			p.Text, p.Remedy = "the file must hold keys and their values", cmp.Or(pastedHint(text), "For example: out: mcpapps")
		default:
			root = node
			continue
		}
		return nil, p
	}
}

// pastedHint names what copying from a web page has left in a file, or is "". The parser reports
// another line for it, or none.
func pastedHint(text []byte) string {
	for i, line := range strings.Split(string(text), "\n") {
		switch {
		case strings.HasPrefix(line, "```"):
			return fmt.Sprintf("Remove the code fence on line %d.", i+1)
		case strings.HasPrefix(line, "\u00a0") || strings.Contains(line, ":\u00a0"):
			return fmt.Sprintf("Line %d has a no-break space. Replace it with a plain one.", i+1)
		}
	}
	return ""
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

// fields returns each setting by its key.
func (f *File) fields() map[string]reflect.Value {
	fields, v := map[string]reflect.Value{}, reflect.ValueOf(f).Elem()
	for _, field := range reflect.VisibleFields(v.Type()) {
		if key := field.Tag.Get("yaml"); key != "" {
			fields[key] = v.FieldByIndex(field.Index)
		}
	}
	return fields
}

// decodeValue returns the node that does not fit, if any. A scalar is taken as it is spelt, since
// YAML would read the version 2026-01-26 as a date, and the argument 1.10 as a number.
func decodeValue(node *yaml.Node, into reflect.Value) (wrong *yaml.Node) {
	node = cmp.Or(node.Alias, node)
	switch {
	case isNull(node):
	case into.Type() == reflect.TypeFor[time.Duration]():
		duration, err := time.ParseDuration(node.Value)
		if err != nil || duration <= 0 {
			return node
		}
		into.SetInt(int64(duration))
	case into.Kind() == reflect.String && node.Kind == yaml.ScalarNode:
		into.SetString(node.Value)
	case into.Kind() == reflect.Slice && node.Kind == yaml.SequenceNode:
		for _, item := range node.Content {
			element := reflect.New(into.Type().Elem()).Elem()
			if wrong := decodeValue(item, element); wrong != nil {
				return wrong
			}
			if isNull(item) || element.Kind() == reflect.Slice && element.IsNil() {
				return item
			}
			into.Set(reflect.Append(into, element))
		}
	case into.Kind() == reflect.Map && node.Kind == yaml.MappingNode:
		variables := map[string]string{}
		if node.Decode(variables) != nil {
			return node
		}
		into.Set(reflect.ValueOf(variables))
	default:
		return node
	}
	return nil
}

func describe(t reflect.Type) string {
	switch t {
	case reflect.TypeFor[time.Duration]():
		return "a time with its unit"
	case reflect.TypeFor[[]string]():
		return "a list of strings"
	case reflect.TypeFor[map[string]string]():
		return "names, each once, with a string for each"
	case reflect.TypeFor[[][]string]():
		return "a list of commands, each a list of its words"
	}
	return "a string"
}

func suggestKey(key string, keys []string) string {
	if best, found := similar.Name(key, keys); found {
		return fmt.Sprintf("Did you mean %s?", best)
	}
	return "The keys are " + strings.Join(keys, ", ") + "."
}

// KeysThatDiffer compares the settings of two files.
func (f *File) KeysThatDiffer(other *File) []string {
	ours, theirs := f.fields(), other.fields()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(ours)), func(key string) bool {
		return reflect.DeepEqual(ours[key].Interface(), theirs[key].Interface())
	})
}
