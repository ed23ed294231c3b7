package projectfile

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// Extend returns a project file's text with values added to a key: to its list, or as its string if
// it has none yet. It only inserts text, because encoding the nodes again would lose blank lines
// and move comments.
func Extend(path string, data []byte, key string, values ...string) ([]byte, error) {
	root, err := parseYAML(path, data)
	if err != nil {
		return nil, err
	}
	want, err := setting(path, data, key)
	if err != nil {
		return nil, err
	}
	items := make([]string, len(values))
	for i, value := range values {
		items[i] = scalar(value)
	}
	written := strings.Join(items, ", ")
	if (&File{}).fields()[key].Kind() == reflect.Slice {
		written = "[" + written + "]"
	}

	text, _ := jsonfile.Text(path, data) // parseYAML has read it
	edited := []byte(insert(string(text), root, key, written, items))
	// YAML has more forms than insert knows, so see that the text means what it should.
	got, err := setting(path, edited, key)
	if err != nil || !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(append(want, values...)))) {
		return nil, problem.Problem{
			File:   path,
			Text:   "cannot edit the file in the form that it has",
			Remedy: fmt.Sprintf("Add this yourself, and try again: %s: %s", key, written),
		}
	}
	return edited, nil
}

// setting returns a key's strings as the file has them.
func setting(path string, data []byte, key string) ([]string, error) {
	f := &File{Path: path, lines: map[string]int{}}
	if err := f.decode(data); err != nil {
		return nil, err
	}
	field := f.fields()[key]
	if list, ok := field.Interface().([]string); ok || field.IsZero() {
		return list, nil
	}
	return []string{field.String()}, nil
}

// insert adds a key with its written value, or else adds the items to the key's list.
func insert(text string, root *yaml.Node, key, written string, items []string) string {
	newline := "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += newline
	}
	name, value := find(root, key)
	var at int
	var addition string
	switch {
	case name == nil:
		at, addition = len(text), key+": "+written+newline
	case value.Kind != yaml.SequenceNode:
		at, addition = offset(text, name.Line, name.Column+len(key+":")), " "+written
	case value.Style&yaml.FlowStyle != 0: // a node knows only where it starts, so the items go first
		at, addition = offset(text, value.Line, value.Column+len("[")), strings.Join(items, ", ")
		if len(value.Content) > 0 {
			addition += ", "
		}
	default:
		at = offset(text, value.Content[len(value.Content)-1].Line+1, 1)
		for _, item := range items {
			addition += strings.Repeat(" ", value.Column-1) + "- " + item + newline
		}
	}
	return text[:at] + addition + text[at:]
}

func find(root *yaml.Node, key string) (name, value *yaml.Node) {
	if root != nil {
		for pair := range slices.Chunk(root.Content, 2) {
			if pair[0].Value == key {
				return pair[0], pair[1]
			}
		}
	}
	return nil, nil
}

// offset finds a place as the parser counts them, from 1.
func offset(text string, line, column int) int {
	for at, r := range text {
		switch {
		case line == 1 && column == 1:
			return at
		case line == 1:
			column--
		case r == '\n':
			line--
		}
	}
	return len(text)
}

// scalar writes a string on one line, in a form that also suits a list in brackets.
func scalar(value string) string {
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: value}
	if isNull(node) || strings.Contains(value, "\n") {
		node.Style = yaml.DoubleQuotedStyle
	}
	// Extend checks the result.
	list, _ := yaml.Marshal(&yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle, Content: []*yaml.Node{node}})
	return strings.TrimSuffix(strings.TrimPrefix(string(list), "["), "]\n")
}

// Has reports whether the file gives a key a value. The fields cannot say, as some have defaults.
func Has(data []byte, key string) bool {
	values, _ := setting(Name, data, key)
	return values != nil
}
