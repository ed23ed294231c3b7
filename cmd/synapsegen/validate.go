package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

func validateCommand() *cli.Command {
	return &cli.Command{
		Name:      "validate",
		Usage:     "check a frame, a JSON array of frames or a JSON Lines transcript",
		ArgsUsage: "FILE|-",
		Flags:     []cli.Flag{specFlag(), renameFlag()},
		Before:    wantArgs(1),
		Action: func(c *cli.Context) error {
			project, err := settings(c)
			if err != nil {
				return err
			}
			validator, err := generator.NewValidator(project.Spec, project.Rename...)
			if err != nil {
				return err
			}
			name, data, err := readInput(c.Args().First())
			if err != nil {
				return err
			}
			frames, findings, err := validator.File(name, data)
			if err != nil {
				return err
			}
			faults := 0
			for _, f := range findings {
				text := f.Text
				if f.Path != "" {
					text = f.Path + ": " + text
				}
				if f.Warning {
					text = "warning: " + text
				} else {
					faults++
				}
				fmt.Println(problem.Problem{File: name, Place: fmt.Sprint(f.Line), Text: text})
			}
			if fmt.Printf("%s, %s.\n", count(frames, "frame"), count(faults, "finding")); faults > 0 {
				return errFindings
			}
			return nil
		},
	}
}
