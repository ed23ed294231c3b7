package main

import (
	"net/http"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/hosting/mcpclient"
)

func specFlag() cli.Flag {
	return &cli.StringFlag{Name: "spec", Usage: "`SPEC`: a built-in version, a spec folder, a schema file, or the npm package as a tarball or a folder", DefaultText: "the newest built-in"}
}

func renameFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "rename", Usage: "accept a rename in the spec, as `OLD=NEW`"}
}

func tsOutFlag() cli.Flag {
	return &cli.StringFlag{Name: "ts-out", Usage: "the `DIR` of the TypeScript", DefaultText: "ts in --out"}
}

func checkFlag() cli.Flag {
	return &cli.BoolFlag{Name: "check", Usage: "write nothing; list the files that are out of date and exit 1", DisableDefaultText: true}
}

func serverFlags(more ...cli.Flag) []cli.Flag {
	return append(more,
		specFlag(),
		renameFlag(),
		&cli.StringFlag{Name: "url", Usage: "the `URL` of a streamable HTTP or legacy SSE server"},
		&cli.StringSliceFlag{Name: "header", Usage: "a `HEADER` for --url, as \"Name: value\""},
		&cli.DurationFlag{Name: "timeout", Usage: "how long the server may take to start, and to list its tools", Value: time.Minute},
	)
}

// source reads the flags that say where the server is. choices names the ways to say so.
func source(c *cli.Context, choices string) (mcpclient.Source, error) {
	s := mcpclient.Source{URL: c.String("url"), Command: c.Args().Slice(), Header: http.Header{}, Timeout: c.Duration("timeout"), Warn: warn}
	s.Advice = mcpclient.Advice{Timeout: "--timeout allows longer", Unauthorized: `pass credentials with --header "Authorization: Bearer TOKEN"`}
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
