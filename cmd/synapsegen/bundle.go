package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/page/bundle"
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
	dir := cmp.Or(c.String("out"), f.PagesOut)
	if dir == "" {
		return usage(c, "--out is required")
	}
	if len(sources) == 0 {
		if sources, err = f.PageSources(); err != nil {
			return err
		}
	}
	if len(sources) == 0 {
		return usage(c, "missing argument: bundle needs %s", c.Command.ArgsUsage)
	}
	built, err := bundle.All(sources, dir, bundle.StatedSpec(f.Spec, f.Path != ""), f.Rename, f.CSSVariables)
	if warn(built.Warnings); err != nil {
		return err
	}
	if err := writeOrCheck(c, built.Set); err != nil || c.Bool("check") {
		return err
	}
	for _, line := range built.Summary() {
		printLine(line)
	}
	return nil
}
