package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/listing"
	"github.com/synapsegen/synapsegen/internal/preview"
	"github.com/synapsegen/synapsegen/internal/upstream"
)

func serverFlags(more ...cli.Flag) []cli.Flag {
	return append(more,
		&cli.StringFlag{Name: "url", Usage: "the `URL` of a streamable HTTP server"},
		&cli.StringSliceFlag{Name: "header", Usage: "a `HEADER` for --url, as \"Name: value\""},
		&cli.DurationFlag{Name: "timeout", Usage: "how long the server may take to start, and to list its tools", Value: time.Minute},
	)
}

// source reads the flags that say where the server is. choices names the ways to say so.
func source(c *cli.Context, choices string) (upstream.Source, error) {
	s := upstream.Source{URL: c.String("url"), Command: c.Args().Slice(), Header: http.Header{}, Timeout: c.Duration("timeout")}
	given := 0
	for _, is := range []bool{s.URL != "", len(s.Command) > 0, c.IsSet("from")} {
		if is {
			given++
		}
	}
	if given != 1 {
		return s, usage(c, "give exactly one of %s", choices)
	}
	for _, header := range c.StringSlice("header") {
		name, value, ok := strings.Cut(header, ":")
		if !ok || s.URL == "" {
			return s, usage(c, `--header goes with --url, in the form "Name: value"`)
		}
		s.Header.Add(strings.TrimSpace(name), strings.TrimSpace(value))
	}
	return s, nil
}

// interruptible ends with Ctrl-C. The server has a process group of its own, so only we can end it.
func interruptible(c *cli.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(c.Context, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

func toolsCommand() *cli.Command {
	return &cli.Command{
		Name:      "tools",
		Usage:     "write the types of your server's tools to DIR/ts/tools.ts",
		ArgsUsage: "[-- COMMAND...]",
		Flags: serverFlags(
			&cli.StringFlag{Name: "out", Usage: "the `DIR` that generate writes to (required)"},
			checkFlag(),
			&cli.StringFlag{Name: "from", Usage: "a `FILE` with a saved reply to tools/list, or - for stdin"},
		),
		Action: func(c *cli.Context) error {
			if c.String("out") == "" {
				return usage(c, "--out is required")
			}
			list, err := listTools(c)
			if err != nil {
				return err
			}
			set, warnings := generator.Tools(c.String("out"), list)
			warn(warnings)
			return writeOrCheck(c, set)
		},
	}
}

func listTools(c *cli.Context) ([]listing.Tool, error) {
	from, err := source(c, "--url, --from and -- COMMAND")
	if err != nil {
		return nil, err
	}
	if c.IsSet("from") {
		name, data, err := readInput(c.String("from"))
		if err != nil {
			return nil, err
		}
		return listing.ReadSaved(name, data)
	}
	ctx, stop := interruptible(c)
	defer stop()
	server, err := upstream.Connect(ctx, from)
	if err != nil {
		return nil, err
	}
	defer server.Close()
	return server.Tools(ctx)
}

func previewCommand() *cli.Command {
	return &cli.Command{
		Name:      "preview",
		Usage:     "show your server's components in a local host",
		ArgsUsage: "[-- COMMAND...]",
		Flags:     serverFlags(&cli.UintFlag{Name: "port", Usage: "listen on port `N`", DefaultText: "any free one"}),
		Action: func(c *cli.Context) error {
			from, err := source(c, "--url and -- COMMAND")
			if err != nil {
				return err
			}
			from.Stderr = os.Stderr
			ctx, stop := interruptible(c)
			defer stop()
			return preview.Run(ctx, from, c.Uint("port"), func(address string) {
				fmt.Printf("Preview at %s\nPress Ctrl-C to stop.\n", address)
			})
		},
	}
}
