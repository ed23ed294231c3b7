package main

import (
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/host/probe"
	"github.com/synapsegen/synapsegen/internal/shared/disk"
)

func probeCommand() *cli.Command {
	return &cli.Command{
		Name:        "probe",
		Usage:       "serve a view that measures a real host, and records it as a profile",
		Description: "Add this command to the host as an MCP server, and have it call the tool \"probe\". Then give the file to --host.",
		Flags: []cli.Flag{
			&cli.StringFlag{
				Name:        "http",
				Usage:       "serve HTTP at `ADDRESS`, such as :8080, which is on loopback unless it names a host",
				DefaultText: "stdio",
			},
			&cli.StringFlag{Name: "out", Usage: "write the profile to `FILE`", Value: "host-profile.json"},
		},
		Before: wantArgs(0),
		Action: func(c *cli.Context) error {
			out := disk.Real(c.String("out"))
			p, err := probe.New(probe.Options{Out: out, Log: printToStderr})
			if err != nil {
				return err
			}
			ctx, stop := interruptible(c)
			defer stop()
			if !c.IsSet("http") {
				printToStderr("Serving MCP on stdio. The profile will be " + out)
				if err := p.Server.Run(ctx, &mcp.StdioTransport{}); ctx.Err() == nil {
					return err
				}
				return nil
			}
			listener, err := probe.Listen(c.String("http"))
			if err != nil {
				return err
			}
			return p.Serve(ctx, listener, func(url string) {
				fmt.Printf("Probe at %s\nBehind a tunnel, keep the path. Press Ctrl-C to stop.\n", url)
			})
		},
	}
}
