package main

import (
	"runtime/debug"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/generator"
)

func generateCommand() *cli.Command {
	return &cli.Command{
		Name:  "generate",
		Usage: "write the Go package, the TypeScript and both scripts",
		Flags: []cli.Flag{
			specFlag(),
			&cli.StringFlag{Name: "out", Usage: "the `DIR` of the Go package and the scripts (required without a project file)"},
			&cli.StringFlag{Name: "package", Usage: "the `NAME` of the Go package", DefaultText: "that of --out"},
			tsOutFlag(),
			&cli.StringFlag{
				Name:  "targets",
				Usage: "the `LIST` of what to generate, from " + strings.Join(generator.TargetNames(), ", "),
				Value: strings.Join(generator.DefaultTargets, ","),
			},
			&cli.StringFlag{Name: "server", Usage: "bind views to an `SDK`: go-sdk or mcp-go"},
			renameFlag(),
			checkFlag(),
		},
		Before: wantArgs(0),
		Action: func(c *cli.Context) error {
			// The process is short-lived, so collecting early would cost time and save little.
			debug.SetGCPercent(800)
			f, err := settings(c)
			if err != nil {
				return err
			}
			return reportStep(builder(c, f).Generate())
		},
	}
}
