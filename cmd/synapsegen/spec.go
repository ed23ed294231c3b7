package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/shared/invisible"
	"github.com/synapsegen/synapsegen/internal/shared/output"
	"github.com/synapsegen/synapsegen/internal/shared/temp"
)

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
			fmt.Printf("%-16s  %s  %s\n", invisible.Escape(entry.Ref), origin, entry.Identity)
		}
	}
	return errors.Join(errs...)
}

func addSpec(c *cli.Context) error {
	v, err := generator.Vendor(c.String("dir"), c.Args().First())
	if err != nil {
		return err
	}
	temp.Sweep(v.Folder)
	if err := output.Replace(v.Files); err != nil {
		return err
	}
	warn(v.Warnings)
	if v.First {
		fmt.Printf("new: %s\n\n", v.Diff.New)
	} else {
		printDiff(v.Diff)
	}
	folder := filepath.ToSlash(v.Folder)
	if !strings.Contains(folder, "/") { // or it would name the built-in version
		folder = "./" + folder
	}
	fmt.Printf("Vendored. Generate from it with: --spec %s\n", folder)
	return nil
}
