package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

func bundleCommand() *cli.Command {
	return &cli.Command{
		Name:      "bundle",
		Usage:     "build each page, with its scripts, styles, images and fonts, into one HTML file",
		ArgsUsage: "PAGE.html...",
		Flags: []cli.Flag{
			specFlag(),
			&cli.StringFlag{Name: "out", Usage: "the `DIR` of the built pages (required without a project file)"},
			renameFlag(),
			cssVariablesFlag(),
			checkFlag(),
		},
		Action: runBundle,
	}
}

func runBundle(c *cli.Context) error {
	sources := c.Args().Slice()
	if i := slices.IndexFunc(sources, func(arg string) bool { return strings.HasPrefix(arg, "-") }); i >= 0 {
		return usage(c, "unexpected argument %q (flags go first)", sources[i])
	}
	f, err := settings(c)
	if err != nil {
		return err
	}
	switch f.PagesOut = cmp.Or(c.String("out"), f.PagesOut); {
	case f.PagesOut == "":
		return usage(c, "--out is required")
	case len(sources) == 0 && f.Pages == nil:
		return usage(c, "missing argument: bundle needs %s", c.Command.ArgsUsage)
	}
	b := builder(c, f)
	batch, err := b.Bundle(sources...)
	b.Summarize(batch, err)
	return reportStep(err)
}
