package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/shared/invisible"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

func bundleCommand() *cli.Command {
	return &cli.Command{
		Name:      "bundle",
		Usage:     "build each page, with its scripts, styles, images and fonts, into one HTML file",
		ArgsUsage: "PAGE.html...",
		Flags: []cli.Flag{
			specFlag(),
			&cli.StringFlag{Name: "out", Usage: "the `DIR` of the built pages (required)"},
			renameFlag(),
			checkFlag(),
		},
		Action: runBundle,
	}
}

func runBundle(c *cli.Context) error {
	dir, sources := c.String("out"), c.Args().Slice()
	if i := slices.IndexFunc(sources, func(arg string) bool { return strings.HasPrefix(arg, "-") }); i >= 0 {
		return usage(c, "unexpected argument %q (flags go first)", sources[i])
	}
	if dir == "" {
		return usage(c, "--out is required")
	}
	if len(sources) == 0 {
		return usage(c, "missing argument: bundle needs %s", c.Command.ArgsUsage)
	}
	outs, err := bundle.Outputs(dir, sources)
	if err != nil {
		return err
	}
	spec, err := bundle.LoadSpec(c.String("spec"), c.StringSlice("rename")...)
	if err != nil {
		return err
	}
	var built []*bundle.Page
	var warnings, faults problem.List
	files := map[string][]byte{}
	for i, source := range sources {
		page := bundle.Build(source, outs[i], spec)
		built, files[outs[i]] = append(built, page), []byte(page.HTML)
		warnings, faults = append(warnings, page.Warnings...), append(faults, page.Errors...)
	}
	// Pages share files, and sorting drops the repeats.
	if warn(warnings.Sorted()); len(faults) > 0 {
		return problem.Findings(faults.Sorted())
	}
	if err := writeOrCheck(c, bundle.Set(dir, files)); err != nil || c.Bool("check") {
		return err
	}
	for i, page := range built {
		fmt.Printf("%s: %d B, %d B gzipped\n", invisible.Escape(outs[i]), len(page.HTML), gzippedSize(page.HTML))
		for _, need := range page.Needs {
			fmt.Println("   ", invisible.Escape(fmt.Sprintf("needs %s in %s.%s", need.Origin, spec.Policy.CSP, need.Key)))
		}
	}
	return nil
}

// gzippedSize ignores errors, since the level is valid and a buffer takes every write.
func gzippedSize(text string) int {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return packed.Len()
}
