// Forecast is an MCP server with one component. Its weather is sample data.
package main

//go:generate go tool synapsegen generate --spec 2026-01-26 --out mcpapps --server go-sdk
//go:generate go tool synapsegen tools --out mcpapps -- go run .

import (
	"context"
	_ "embed"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/examples/forecast/mcpapps"
)

//go:embed view.html
var viewHTML string

var view = &mcpapps.SynapseUI{
	URI:       "ui://forecast/view.html",
	HTML:      viewHTML,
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
	City string `json:"city"`
	Day  int    `json:"day" jsonschema:"0 is the first day of the forecast"`
}

func getHours(_ context.Context, _ *mcp.CallToolRequest, args hoursArgs) (*mcp.CallToolResult, Hours, error) {
	hours, err := sampleHours(args.City, args.Day)
	return nil, hours, err
}

func main() {
	address := flag.String("http", "", "serve streamable HTTP on this `address`, such as localhost:8080, instead of stdio")
	flag.Parse()

	server := mcp.NewServer(&mcp.Implementation{Name: "forecast", Version: "1.0.0"}, nil)
	if err := view.Register(server); err != nil {
		log.Fatal(err)
	}
	mcp.AddTool(server, view.Tool(&mcp.Tool{Name: "get_forecast", Description: "Five days of sample weather for a city."}), getForecast)
	mcp.AddTool(server, view.Tool(&mcp.Tool{Name: "get_hours", Description: "One day of sample weather, by the hour."}, mcpapps.ToolVisibilityApp), getHours)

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
