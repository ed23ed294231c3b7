package host

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
)

// A toolSchema is read as the official TypeScript clients read an output schema. They use Ajv.
type toolSchema struct {
	compiled *jsonschema.Schema // nil if values cannot be checked against it
	faults   []detected         // if it is an output schema
	beyondGo bool               // it has a part that Go can neither apply nor leave out
}

const toolSchemaURL = "tool:///outputSchema"

var (
	knownDialect = regexp.MustCompile(`^https?://json-schema\.org/(draft-0[67]|draft/2019-09|draft/2020-12)/schema#?$`)

	// formats refuse only what Ajv refuses too. The library's own are stricter in places.
	formats = map[string]*regexp.Regexp{
		"date":      regexp.MustCompile(`^` + datePattern + `$`),
		"time":      regexp.MustCompile(`^` + timePattern + `$`),
		"date-time": regexp.MustCompile(`^` + datePattern + `[Tt\s]` + timePattern + `$`),
		"duration":  regexp.MustCompile(`^P[\dYMWDTHS]+$`),
		"uuid":      regexp.MustCompile(`(?i)^(urn:uuid:)?[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$`),
		"email":     regexp.MustCompile(`^[^@\s]+@[^@\s]+\.[^@\s]+$`),
		"uri":       regexp.MustCompile(`^[A-Za-z][A-Za-z\d+.-]*:[!-~]*$`),
		"hostname":  regexp.MustCompile(`^[A-Za-z\d][A-Za-z\d.-]*$`),
		"ipv4":      regexp.MustCompile(`^\d{1,3}(\.\d{1,3}){3}$`),
		"ipv6":      regexp.MustCompile(`^[[:xdigit:].]*:[[:xdigit:]:.]+$`),
	}
)

const (
	datePattern = `\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])`
	timePattern = `\d\d:\d\d:\d\d(\.\d+)?([Zz]|[+-]\d\d(:?\d\d)?)`
)

// asJavaScript copies parsed JSON, with each number rounded as a client rounds it. It gives nil if one is too large.
func asJavaScript(value any) (copied any) {
	if json.Unmarshal(jsonfile.Encode(value), &copied) != nil {
		return nil
	}
	return copied
}

func compileToolSchema(declared any) *toolSchema {
	s := &toolSchema{}
	root, ok := asJavaScript(declared).(map[string]any)
	if !ok {
		return s
	}
	if dialect, ok := root["$schema"].(string); ok && !knownDialect.MatchString(dialect) {
		s.faults = append(s.faults, detected{finding.OutputSchemaDialect, values{"dialect": quote(dialect)}})
		return s
	}
	if s.adapt(root); s.beyondGo {
		return s
	}
	compiler := jsonschema.NewCompiler()
	compiler.Draft, compiler.AssertFormat = jsonschema.Draft2020, true
	// A server must not make us read a file or a URL, and no client would.
	compiler.LoadURL = func(url string) (io.ReadCloser, error) { return nil, errors.New(url + " is outside the schema") }
	for name, pattern := range formats {
		compiler.Formats[name] = func(value any) bool {
			text, ok := value.(string)
			return !ok || pattern.MatchString(text)
		}
	}
	err := compiler.AddResource(toolSchemaURL, bytes.NewReader(jsonfile.Encode(root)))
	if err == nil {
		s.compiled, err = compiler.Compile(toolSchemaURL)
	}
	if invalid := new(jsonschema.ValidationError); errors.As(err, &invalid) {
		first := firstCauses(invalid)[0]
		path, _ := follow("outputSchema", root, first.InstanceLocation)
		s.faults = append(s.faults, detected{finding.OutputSchemaInvalid, values{"path": path, "fault": first.Message}})
	} else if failed := new(jsonschema.SchemaError); errors.As(err, &failed) {
		fault := strings.NewReplacer("jsonschema: ", "", toolSchemaURL, "").Replace(failed.Err.Error())
		s.faults = append(s.faults, detected{finding.OutputSchemaUnresolved, values{"fault": fault}})
	}
	return s
}

// adapt rewrites a schema and those in it, so that the library refuses no value that Ajv takes.
func (s *toolSchema) adapt(value any) {
	if list, ok := value.([]any); ok {
		for _, member := range list {
			s.adapt(member)
		}
	}
	schema, ok := value.(map[string]any)
	if !ok {
		return
	}
	if format, _ := schema["format"].(string); formats[format] == nil {
		delete(schema, "format")
	}
	if kind, ok := schema["type"].(string); ok && kind != "null" && schema["nullable"] == true {
		schema["type"] = []any{kind, "null"}
	}
	if pattern, ok := schema["pattern"].(string); ok && !s.readPattern(pattern) {
		delete(schema, "pattern")
	}
	byPattern, _ := schema["patternProperties"].(map[string]any)
	for _, pattern := range slices.Sorted(maps.Keys(byPattern)) {
		s.beyondGo = !s.readPattern(pattern) || s.beyondGo
	}
	for _, keyword := range []string{"properties", "patternProperties", "dependentSchemas", "dependencies", "$defs", "definitions"} {
		members, _ := schema[keyword].(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(members)) {
			s.adapt(members[key])
		}
	}
	for _, keyword := range []string{
		"items", "prefixItems", "additionalItems", "unevaluatedItems", "contains", "additionalProperties",
		"unevaluatedProperties", "propertyNames", "allOf", "anyOf", "oneOf", "not", "if", "then", "else",
	} {
		s.adapt(schema[keyword])
	}
}

// readPattern notes a pattern that JavaScript cannot compile, and reports whether Go can.
func (s *toolSchema) readPattern(pattern string) bool {
	if part := foreignSyntax(pattern); part != "" {
		s.faults = append(s.faults, detected{finding.OutputSchemaPattern, values{"pattern": quote(pattern), "part": part}})
	}
	_, err := regexp.Compile(pattern)
	return err == nil
}

var goOnlyGroup = regexp.MustCompile(`^\(\?(P<|[imsU-]+\))`)

// foreignSyntax returns the first escape or group that a JavaScript RegExp with the flag u refuses.
func foreignSyntax(pattern string) string {
	inClass, escaped := false, false
	for i, c := range pattern {
		switch {
		case escaped:
			escaped = false
			if !strings.ContainsRune(`^$\.*+?()[]{}|/bBcdDfknpPrsStuvwWx0123456789`, c) && (c != '-' || !inClass) {
				return `\` + string(c)
			}
		case c == '\\':
			escaped = true
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '(' && !inClass && goOnlyGroup.MatchString(pattern[i:]):
			return goOnlyGroup.FindString(pattern[i:])
		}
	}
	return ""
}
