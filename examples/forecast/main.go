// Forecast is an MCP server with one view. Its weather is sample data.
package main

import (
	"context"
	_ "embed"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/examples/forecast/mcpapps"
)

//go:generate go tool synapsegen build

//go:embed pages/view.html
var viewHTML string

var view = &mcpapps.SynapseUI{
	URI:       "ui://forecast/view.html",
	HTML:      viewHTML,
	Script:    mcpapps.NoScript, // the page imports the client
	Meta:      mcpapps.ResourceMeta{PrefersBorder: mcpapps.Ptr(true)},
	Versioned: true,
}

type forecastArgs struct {
	City string `json:"city" jsonschema:"Lisbon, Oslo, Nairobi or Tokyo"`
}

func getForecast(_ context.Context, _ *mcp.CallToolRequest, args forecastArgs) (*mcp.CallToolResult, Forecast, error) {
	forecast, err := sampleForecast(args.City)
	if err != nil {
		return nil, Forecast{}, err
	}
	today := forecast.Days[0]
	summary := fmt.Sprintf("Sample data, not a real forecast. %s: %s, %d to %d °C.", forecast.City, today.Sky, today.Low, today.High)
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: summary}}}, forecast, nil
}

type hoursArgs struct {
	City string `json:"city" jsonschema:"the city of the forecast"`
	Day  int    `json:"day" jsonschema:"0 is the first day of the forecast"`
}

func getHours(_ context.Context, _ *mcp.CallToolRequest, args hoursArgs) (*mcp.CallToolResult, Hours, error) {
	hours, err := sampleHours(args.City, args.Day)
	return nil, hours, err
}

// readOnlyTool describes a tool that takes a city. The example goes in the schema, since a struct tag
// holds only a description.
func readOnlyTool[Args any](name, description string) *mcp.Tool {
	input, err := jsonschema.For[Args](nil)
	if err != nil {
		log.Fatal(err)
	}
	input.Properties["city"].Examples = []any{"Lisbon"}
	return &mcp.Tool{Name: name, Description: description, InputSchema: input, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}}
}

func main() {
	address := flag.String("http", "", "serve streamable HTTP on this `address`, such as localhost:8080, instead of stdio")
	flag.Parse()

	server := mcp.NewServer(&mcp.Implementation{Name: "forecast", Version: "1.0.0"}, nil)
	if err := view.Register(server); err != nil {
		log.Fatal(err)
	}
	forecast := readOnlyTool[forecastArgs]("get_forecast", "Five days of sample weather for a city.")
	hours := readOnlyTool[hoursArgs]("get_hours", "One day of sample weather, by the hour.")
	mcp.AddTool(server, view.Tool(forecast), getForecast)
	mcp.AddTool(server, view.Tool(hours, mcpapps.ToolVisibilityApp), getHours)

	if *address == "" {
		if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
			log.Fatal(err)
		}
		return
	}
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("serving MCP at http://%s/", listener.Addr())
	log.Fatal((&http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}).Serve(listener))
}
