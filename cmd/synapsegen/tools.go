package main

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/generator/tools"
	"github.com/synapsegen/synapsegen/internal/mcpclient"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

func toolsCommand() *cli.Command {
	return &cli.Command{
		Name:      "tools",
		Usage:     "write the types of your server's tools to DIR/ts/tools.ts",
		ArgsUsage: "[-- COMMAND...]",
		Flags: serverFlags(
			&cli.StringFlag{Name: "out", Usage: "the `DIR` that generate writes to (required without --ts-out or a project file)"},
			tsOutFlag(),
			checkFlag(),
			&cli.StringFlag{Name: "from", Usage: "a `FILE` with a saved reply to tools/list, or - for stdin"},
		),
		Action: func(c *cli.Context) error {
			f, err := settings(c)
			if err != nil {
				return err
			}
			if f.Out == "" && f.TSOut == "" {
				return usage(c, "--out is required")
			}
			list, err := listTools(c, f)
			if err != nil {
				return err
			}
			warn(tools.Untyped(list, f.Server))
			return reportStep(builder(c, f).Tools(list))
		},
	}
}

// listTools reads the tools under the names that generate used.
func listTools(c *cli.Context, f *projectfile.File) ([]wire.Tool, error) {
	saved := c.String("from")
	if waysToServer(c) == 0 {
		saved = f.From
	}
	var from mcpclient.Source
	var err error
	if waysToServer(c) > 0 || saved == "" {
		if from, err = source(c, f, "--url, --from and -- COMMAND"); err != nil {
			return nil, err
		}
	}
	names, warnings, err := generator.NamesFor([]string{cmp.Or(f.Out, f.TSDir()), f.TSDir()}, f.Spec, f.Rename...)
	if warn(warnings); err != nil {
		return nil, err
	}
	if saved != "" || c.IsSet("from") {
		name, data, err := readInput(saved)
		if err != nil {
			return nil, err
		}
		return wire.ReadSavedTools(names, name, data)
	}
	ctx, stop := interruptible(c)
	defer stop()
	return mcpclient.ListTools(ctx, from, names)
}
