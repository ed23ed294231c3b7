package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/output"
	"github.com/synapsegen/synapsegen/internal/problem"
	"github.com/synapsegen/synapsegen/internal/report"
)

func diffCommand() *cli.Command {
	return &cli.Command{
		Name:      "diff",
		Usage:     "report what changed between two specs; exit 1 on a break",
		ArgsUsage: "OLD_SPEC NEW_SPEC",
		Flags:     []cli.Flag{&cli.StringFlag{Name: "format", Usage: "the `FORMAT`: text or json", Value: "text"}},
		Before:    wantArgs(2),
		Action: func(c *cli.Context) error {
			format := c.String("format")
			if format != "text" && format != "json" {
				return usage(c, "--format: %q is neither text nor json", format)
			}
			diff, err := generator.Diff(c.Args().Get(0), c.Args().Get(1))
			if err != nil {
				return err
			}
			if format == "json" {
				enc := json.NewEncoder(os.Stdout)
				enc.SetIndent("", "  ")
				err = enc.Encode(diff)
			} else {
				printDiff(diff)
			}
			if err == nil && diff.Breaking {
				return errFindings
			}
			return err
		},
	}
}

func printDiff(diff *report.Diff) {
	fmt.Printf("old: %s\nnew: %s\n\n", diff.Old, diff.New)
	if len(diff.Findings) == 0 {
		fmt.Println("No changes.")
		return
	}
	breaking := 0
	for _, f := range diff.Findings {
		if f.Breaks.Wire || f.Breaks.Source {
			breaking++
		}
		fmt.Printf("%s (%s)\n    %s\n    %s\n", problem.Printable(f.ID), f.Breaks, problem.Printable(f.Text),
			problem.Printable("Go: "+strings.Join(f.Go, ", ")+"; TypeScript: "+strings.Join(f.TypeScript, ", ")))
	}
	fmt.Printf("\n%s, %d breaking.\n", count(len(diff.Findings), "change"), breaking)
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func specCommand() *cli.Command {
	dir := &cli.StringFlag{Name: "dir", Usage: "the `DIR` of vendored specs", Value: "spec"}
	return &cli.Command{
		Name:   "spec",
		Usage:  "list specs, or vendor one",
		Action: needsCommand,
		Subcommands: []*cli.Command{
			{Name: "list", Usage: "list the built-in and the vendored specs", Flags: []cli.Flag{dir}, Before: wantArgs(0), Action: listSpecs},
			{Name: "add", Usage: "vendor a release of the npm package, and print what changed", ArgsUsage: "NPM_VERSION|TARBALL", Flags: []cli.Flag{dir}, Before: wantArgs(1), Action: addSpec},
		},
	}
}

func listSpecs(c *cli.Context) error {
	var errs []error
	for _, entry := range generator.Specs(c.String("dir")) {
		origin := "vendored"
		if entry.BuiltIn {
			origin = "built-in"
		}
		if errs = append(errs, entry.Err); entry.Err == nil {
			fmt.Printf("%-16s  %s  %s\n", problem.Printable(entry.Ref), origin, entry.Identity)
		}
	}
	return errors.Join(errs...)
}

func addSpec(c *cli.Context) error {
	v, err := generator.Vendor(c.String("dir"), c.Args().First())
	if err != nil {
		return err
	}
	if err := output.Replace(v.Files); err != nil {
		return err
	}
	warn(v.Warnings)
	printDiff(v.Diff)
	folder := filepath.ToSlash(v.Folder)
	if !strings.Contains(folder, "/") { // or it would name the built-in version
		folder = "./" + folder
	}
	fmt.Printf("Vendored. Generate from it with: --spec %s\n", folder)
	return nil
}
