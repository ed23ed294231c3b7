package main

import (
	"encoding/json"
	"log"
	"reflect"
	"strconv"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A struct tag holds only a description, so a value with choices or limits has a type of its own.
type (
	// ID is an issue's number.
	ID int
	// Title is a short line that is not blank.
	Title string
	// Status is one of statuses.
	Status string
	// Priority is one of priorities.
	Priority string
	// Area is one of areas.
	Area string
	// StatusFilter is a Status, or all.
	StatusFilter string
	// PriorityFilter is a Priority, or all.
	PriorityFilter string
	// PageNumber counts from 1.
	PageNumber int
	// Grouping is the field that a chart groups issues by.
	Grouping string
)

const all = "all"

var (
	statuses   = []string{"open", "started", "done"}
	priorities = []string{"high", "medium", "low"}
	areas      = []string{"editor", "search", "sync", "billing"}
)

// typeSchemas tell the model what it may send, and the SDK enforces them. In the views, each enum
// becomes a union of strings.
var typeSchemas = map[reflect.Type]*jsonschema.Schema{
	reflect.TypeFor[ID]():             {Type: "integer", Minimum: jsonschema.Ptr(1.0), Examples: []any{3}},
	reflect.TypeFor[Title]():          {Type: "string", Pattern: `\S`, MaxLength: jsonschema.Ptr(120), Examples: []any{"Undo skips a step"}},
	reflect.TypeFor[Status]():         enum(statuses...),
	reflect.TypeFor[Priority]():       enum(priorities...),
	reflect.TypeFor[Area]():           enum(areas...),
	reflect.TypeFor[StatusFilter]():   enumWithDefault(all, statuses...),
	reflect.TypeFor[PriorityFilter](): enumWithDefault(all, priorities...),
	reflect.TypeFor[PageNumber]():     {Type: "integer", Minimum: jsonschema.Ptr(1.0), Default: json.RawMessage("1")},
	reflect.TypeFor[Grouping]():       enumWithDefault("area", "priority"),
}

func enum(values ...string) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, value := range values {
		schema.Enum = append(schema.Enum, value)
	}
	return schema
}

func enumWithDefault(first string, others ...string) *jsonschema.Schema {
	schema := enum(append([]string{first}, others...)...)
	schema.Default = json.RawMessage(strconv.Quote(first))
	return schema
}

// typed gives a tool the schemas of its input and output, with typeSchemas applied.
func typed[In, Out any](tool mcp.Tool) *mcp.Tool {
	tool.InputSchema, tool.OutputSchema = schemaOf[In](), schemaOf[Out]()
	return &tool
}

func schemaOf[T any]() *jsonschema.Schema {
	schema, err := jsonschema.For[T](&jsonschema.ForOptions{TypeSchemas: typeSchemas})
	if err != nil {
		log.Fatal(err)
	}
	return schema
}
