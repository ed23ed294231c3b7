package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/output"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

func specCommand() *cli.Command {
	dir := &cli.StringFlag{Name: "dir", Usage: "the `DIR` of vendored specs", Value: "spec"}
	return &cli.Command{
		Name:   "spec",
		Usage:  "list specs, or vendor one",
		Action: needsCommand,
		Subcommands: []*cli.Command{
			{Name: "list", Usage: "list the built-in and the vendored specs", Flags: []cli.Flag{dir}, Before: wantArgs(0), Action: listSpecs},
			{
				Name:      "add",
				Usage:     "vendor a release of the npm package, and print what changed",
				ArgsUsage: "NPM_VERSION|TARBALL",
				Flags:     []cli.Flag{dir},
				Before:    wantArgs(1),
				Action:    addSpec,
			},
		},
	}
}

// specDir returns the folder of vendored specs, which by default is beside the project file.
func specDir(c *cli.Context) (string, *projectfile.File, error) {
	f, err := settings(c)
	if err != nil || c.IsSet("dir") {
		return c.String("dir"), f, err
	}
	return filepath.Join(f.Dir, c.String("dir")), f, nil
}

func listSpecs(c *cli.Context) error {
	dir, _, err := specDir(c)
	if err != nil {
		return err
	}
	var errs []error
	for _, entry := range generator.Specs(dir) {
		origin := "vendored"
		if entry.BuiltIn {
			origin = "built-in"
		}
		if errs = append(errs, entry.Err); entry.Err == nil {
			fmt.Printf("%-16s  %s  %s\n", problem.Escape(entry.Ref), origin, entry.Identity)
		}
	}
	return errors.Join(errs...)
}

func addSpec(c *cli.Context) error {
	dir, f, err := specDir(c)
	if err != nil {
		return err
	}
	v, err := generator.Vendor(dir, c.Args().First())
	if err != nil {
		return err
	}
	disk.Sweep(v.Folder)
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
	if rel, err := filepath.Rel(disk.Real(f.Dir), disk.Real(v.Folder)); err == nil && f.Path != "" {
		folder = filepath.ToSlash(rel)
	}
	if !strings.Contains(folder, "/") { // or it would name the built-in version
		folder = "./" + folder
	}
	if f.Path == "" {
		printLine("Vendored. Generate from it with: --spec " + folder)
	} else {
		printLine("Vendored. To build from it, set this in " + f.Path + ":")
		printLine("    spec: " + folder)
	}
	return nil
}
