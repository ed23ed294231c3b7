package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/generator/diff"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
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
				err = printJSON(diff)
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

func printDiff(diff *diff.Diff) {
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
		fmt.Printf("%s (%s)\n    %s\n", problem.Escape(f.ID), f.Breaks, problem.Escape(f.Text))
		if len(f.Go)+len(f.TypeScript) > 0 {
			fmt.Printf("    %s\n", problem.Escape("Go: "+strings.Join(f.Go, ", ")+"; TypeScript: "+strings.Join(f.TypeScript, ", ")))
		}
	}
	fmt.Printf("\n%s, %d breaking.\n", count(len(diff.Findings), "change"), breaking)
}
