// Mcpgo lists a tool for each kind of schema that mcp-go emits, from a struct and from its builder.
package main

import (
	"context"
	"log"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/synapsegen/synapsegen/test/servers/schemas"
)

type object = map[string]any

type enum struct {
	Unit string `json:"unit" jsonschema:"enum=c,enum=f"`
}

func inferred[T any](name string) mcp.Tool {
	return mcp.NewTool(name, mcp.WithInputSchema[T](), mcp.WithOutputSchema[T]())
}

func main() {
	// The builder takes plain maps below the first level.
	text := object{"type": "string"}
	place := object{"type": "object", "properties": object{"city": text}, "required": []string{"city"}}

	s := server.NewMCPServer("schemas", "1")
	for _, tool := range []mcp.Tool{
		inferred[schemas.Nested]("nested"),
		inferred[schemas.Optional]("optional"),
		inferred[schemas.Nullable]("nullable"),
		inferred[schemas.Map]("map"),
		inferred[enum]("enum"),
		mcp.NewTool("built_nested",
			mcp.WithObject("owner", mcp.Required(), mcp.Properties(object{"name": text, "address": place}), requiring("name", "address")),
			mcp.WithArray("stops", mcp.Required(), mcp.Items(place))),
		mcp.NewTool("built_optional",
			mcp.WithString("query", mcp.Required(), mcp.MinLength(1)),
			mcp.WithInteger("limit", mcp.DefaultNumber(10))),
		mcp.NewTool("built_enum", mcp.WithString("unit", mcp.Required(), mcp.Enum("c", "f"))),
		mcp.NewTool("built_map",
			mcp.WithObject("scores", mcp.Required(), mcp.AdditionalProperties(object{"type": "number"})),
			mcp.WithObject("free", mcp.Required())),
		mcp.NewTool("built_nullable",
			mcp.WithString("note", mcp.Required(), keyword("type", "string", "null")),
			mcp.WithAny("place", mcp.Required(), keyword("anyOf", place, object{"type": "null"}))),
		mcp.NewTool("built_recursive",
			mcp.WithString("name", mcp.Required()),
			mcp.WithArray("children", mcp.Items(object{"$ref": "#"}))),
		mcp.NewTool("built_union",
			mcp.WithAny("id", mcp.Required(), keyword("type", "string", "number")),
			mcp.WithObject("figure", mcp.Required(), keyword("oneOf", tagged("circle", "radius"), tagged("square", "side")))),
	} {
		s.AddTool(tool, func(_ context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return mcp.NewToolResultStructuredOnly(request.GetArguments()), nil
		})
	}
	if err := server.ServeStdio(s); err != nil {
		log.Fatal(err)
	}
}

// keyword sets a keyword for which the builder has no option.
func keyword(name string, values ...any) mcp.PropertyOption {
	return func(schema object) { schema[name] = values }
}

// requiring lists an object's required keys under allOf, since mcp.Required uses the key "required".
func requiring(keys ...string) mcp.PropertyOption {
	return keyword("allOf", object{"required": keys})
}

func tagged(kind, size string) object {
	return object{
		"properties": object{"kind": object{"const": kind}, size: object{"type": "number"}},
		"required":   []string{"kind", size},
	}
}
