// Package supplement holds what a schema leaves unsaid: our notes on it, and the user's overrides.
package supplement

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/protocol"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// A Supplement states what the schema leaves out, each entry with its reason.
type Supplement struct {
	ProtocolVersion  Constant      `json:"protocolVersion"`
	MIMEType         Constant      `json:"mimeType"`
	ExtensionID      Constant      `json:"extensionId"`
	MetaKey          Constant      `json:"metaKey"`
	FlatResourceKey  Constant      `json:"flatResourceKey"`
	DefinitionPrefix Constant      `json:"definitionPrefix"`
	Messages         []MessageNote `json:"messages"`
	Shapes           []ShapeNote   `json:"shapes"`
	Types            []TypeNote    `json:"types"`
}

// A Constant is a value from outside the schema.
type Constant struct {
	Value  string `json:"value"`
	Reason string `json:"reason"`
}

// A MessageNote describes a message. See [Recognize].
type MessageNote struct {
	Method     string             `json:"method"`
	Definition string             `json:"definition"`
	Direction  protocol.Direction `json:"direction"`
	Result     string             `json:"result"` // where the Request/Result naming does not pair one
	Phase      protocol.Phase     `json:"phase"`
	Doc        string             `json:"doc"`
	Reason     string             `json:"reason"`
}

// A ShapeNote names a type that the schema inlines.
type ShapeNote struct {
	Name string `json:"name"`
	// At lists where it is used. A path starts at a definition or another shape, and each step is
	// a key, or a union member's tag or required key. Lists and null are passed through.
	At []string `json:"at"`
	// Optional marks a name of our own making. Any other shape must be found.
	Optional bool `json:"optional"`
	// Traits are what the shape was like: "key" or "key=constant" for an object, "=value" for an
	// enum, and "|tag" or "|key" for the members of a union.
	Traits []string `json:"traits"`
	Doc    string   `json:"doc"`
	Reason string   `json:"reason"`
}

// A TypeNote adds to a type, found by its generated name.
type TypeNote struct {
	Name string `json:"name"`
	Doc  string `json:"doc"`
	// Extensible gives the TypeScript type an index signature. Others have none, because one
	// would accept a field's old name after a rename.
	Extensible bool   `json:"extensible"`
	Reason     string `json:"reason"`
}

var versionPattern = regexp.MustCompile(`^([0-9A-Za-z][0-9A-Za-z.+_-]{0,63})?$`)

// IsVersion reports whether a version is safe in a comment and as the name of a folder.
func IsVersion(text string) bool { return versionPattern.MatchString(text) }

// Parse reads supplement.json.
func (s *Supplement) Parse(name string, data []byte) error {
	if err := jsonfile.Strict(name, data, s); err != nil {
		return err
	}
	if version := s.ProtocolVersion.Value; !IsVersion(version) {
		return problem.Problem{File: name, Place: "#/protocolVersion", Text: fmt.Sprintf("%q is not a version", version)}
	}
	s.migrate()
	return checkNotes(name, s.Messages)
}

// Overrides are the user's own additions to a spec folder. Vendoring never touches them.
type Overrides struct {
	File     string            `json:"-"`
	Messages []MessageNote     `json:"messages"`
	Names    map[string]string `json:"names"` // by JSON Pointer, as errors print it
}

// Parse reads overrides.json.
func (o *Overrides) Parse(name string, data []byte) error {
	o.File = name
	if err := jsonfile.Strict(name, data, o); err != nil {
		return err
	}
	return checkNotes(name, o.Messages)
}

func checkNotes(file string, notes []MessageNote) error {
	var problems problem.List
	oneOf := func(i int, key, value string, allowed ...string) {
		if value != "" && !slices.Contains(allowed, value) {
			problems = append(problems, problem.Problem{
				File:   file,
				Place:  fmt.Sprintf("#/messages/%d/%s", i, key),
				Text:   fmt.Sprintf("%q is not a %s", value, key),
				Remedy: "Use one of: " + strings.Join(allowed, ", "),
			})
		}
	}
	for i, note := range notes {
		oneOf(i, "direction", string(note.Direction), string(protocol.ViewToHost), string(protocol.HostToView), string(protocol.Both),
			string(protocol.SandboxToHost), string(protocol.HostToSandbox))
		oneOf(i, "phase", string(note.Phase), string(protocol.Initialize), string(protocol.Initialized), string(protocol.AnyPhase))
	}
	return problems.Err()
}
