// Gosdk lists a tool for each kind of schema, as go-sdk emits it.
package main

import (
	"context"
	"log"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/test/servers/schemas"
)

type (
	unit     string
	id       any
	figure   any
	children []tree

	enum struct {
		Unit unit `json:"unit"`
	}
	union struct {
		ID     id     `json:"id"`
		Figure figure `json:"figure"`
	}
	circle struct {
		Kind   string  `json:"kind"`
		Radius float64 `json:"radius"`
	}
	square struct {
		Kind string  `json:"kind"`
		Side float64 `json:"side"`
	}
	tree struct {
		Name     string   `json:"name"`
		Children children `json:"children,omitempty"`
	}
)

func main() {
	s := mcp.NewServer(&mcp.Implementation{Name: "schemas", Version: "1"}, nil)
	add[schemas.Nested](s, "nested", nil)
	add[schemas.Optional](s, "optional", nil)
	add[schemas.Nullable](s, "nullable", nil)
	add[schemas.Map](s, "map", nil)

	// go-sdk infers no enum or union, and refuses a recursive type. Its users supply those parts.
	parts := &jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[unit]():     {Type: "string", Enum: []any{"c", "f"}},
		reflect.TypeFor[id]():       {Types: []string{"string", "number"}},
		reflect.TypeFor[figure]():   {OneOf: []*jsonschema.Schema{tagged[circle]("circle"), tagged[square]("square")}},
		reflect.TypeFor[children](): {Type: "array", Items: &jsonschema.Schema{Ref: "#"}},
	}}
	add[enum](s, "enum", infer[enum](parts))
	add[union](s, "union", infer[union](parts))
	add[tree](s, "recursive", infer[tree](parts))

	if err := s.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}

// add declares a tool that returns its input. Given no schema, go-sdk infers one.
func add[T any](s *mcp.Server, name string, schema any) {
	tool := &mcp.Tool{Name: name, InputSchema: schema, OutputSchema: schema}
	mcp.AddTool(s, tool, func(_ context.Context, _ *mcp.CallToolRequest, in T) (*mcp.CallToolResult, T, error) {
		return nil, in, nil
	})
}

func infer[T any](options *jsonschema.ForOptions) *jsonschema.Schema {
	schema, err := jsonschema.For[T](options)
	if err != nil {
		log.Fatal(err)
	}
	return schema
}

func tagged[T any](tag any) *jsonschema.Schema {
	schema := infer[T](nil)
	schema.Properties["kind"].Const = &tag
	return schema
}
