package main

import (
	"cmp"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/hosting/mcpclient"
	"github.com/synapsegen/synapsegen/internal/shared/toollist"
)

func toolsCommand() *cli.Command {
	return &cli.Command{
		Name:      "tools",
		Usage:     "write the types of your server's tools to DIR/ts/tools.ts",
		ArgsUsage: "[-- COMMAND...]",
		Flags: serverFlags(
			&cli.StringFlag{Name: "out", Usage: "the `DIR` that generate writes to (required without --ts-out)"},
			tsOutFlag(),
			checkFlag(),
			&cli.StringFlag{Name: "from", Usage: "a `FILE` with a saved reply to tools/list, or - for stdin"},
		),
		Action: func(c *cli.Context) error {
			if c.String("out") == "" && c.String("ts-out") == "" {
				return usage(c, "--out is required")
			}
			dir := cmp.Or(c.String("ts-out"), filepath.Join(c.String("out"), "ts"))
			list, err := listTools(c, []string{cmp.Or(c.String("out"), dir), dir})
			if err != nil {
				return err
			}
			set, warnings := generator.ToolsIn(dir, list)
			warn(warnings)
			return writeOrCheck(c, set)
		},
	}
}

// listTools reads the tools under the names that generate used for dirs.
func listTools(c *cli.Context, dirs []string) ([]toollist.Tool, error) {
	from, err := source(c, "--url, --from and -- COMMAND")
	if err != nil {
		return nil, err
	}
	names, warnings, err := generator.NamesFor(dirs, c.String("spec"), c.StringSlice("rename")...)
	if warn(warnings); err != nil {
		return nil, err
	}
	if c.IsSet("from") {
		name, data, err := readInput(c.String("from"))
		if err != nil {
			return nil, err
		}
		return toollist.ReadSaved(names, name, data)
	}
	ctx, stop := interruptible(c)
	defer stop()
	server, err := mcpclient.Connect(ctx, from, names)
	if err != nil {
		return nil, err
	}
	defer server.Close()
	return server.Tools(ctx)
}
