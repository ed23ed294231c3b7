package main

import (
	"time"

	"github.com/urfave/cli/v2"
)

func specFlag() cli.Flag {
	return &cli.StringFlag{
		Name:        "spec",
		Usage:       "`SPEC`: a built-in version, a spec folder, a schema file, or the npm package as a tarball or a folder",
		DefaultText: "the newest built-in",
	}
}

func renameFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "rename", Usage: "accept a rename in the spec, as `OLD=NEW`"}
}

func cssVariablesFlag() cli.Flag {
	return &cli.StringSliceFlag{
		Name:  "css-variables",
		Usage: "accept a CSS variable that is set outside the page, as its `NAME` or as a prefix and a *",
	}
}

func tsOutFlag() cli.Flag {
	return &cli.StringFlag{Name: "ts-out", Usage: "the `DIR` of the TypeScript", DefaultText: "ts in --out"}
}

func checkFlag() cli.Flag {
	return &cli.BoolFlag{Name: "check", Usage: "write nothing; list the files that are out of date and exit 1", DisableDefaultText: true}
}

func noTypeCheckFlag() cli.Flag {
	return &cli.BoolFlag{Name: "no-typecheck", Usage: "leave out the type check", DisableDefaultText: true}
}

func serverFlags(more ...cli.Flag) []cli.Flag {
	return append(more,
		specFlag(),
		renameFlag(),
		&cli.StringFlag{Name: "url", Usage: "the `URL` of a streamable HTTP or legacy SSE server"},
		&cli.StringSliceFlag{Name: "header", Usage: "a `HEADER` for --url, as \"Name: value\""},
		&cli.StringFlag{Name: "token", Usage: "a bearer `TOKEN` for --url; write '${NAME}' to read it from the environment"},
		&cli.StringFlag{Name: "client-id", Usage: "the `ID` of an OAuth client for --url, or the URL of its metadata document"},
		&cli.StringFlag{Name: "client-secret", Usage: "that client's `SECRET`; write '${NAME}' to read it from the environment"},
		&cli.DurationFlag{Name: "timeout", Usage: "how long the server may take to start, and to list its tools", Value: time.Minute},
	)
}

func allowFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "allow", Usage: "expect the findings with this `ID`, or ID:TOOL: they are listed, and fail nothing"}
}
