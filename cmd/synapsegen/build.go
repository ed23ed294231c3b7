package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/project/build"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

func buildCommand() *cli.Command {
	return &cli.Command{
		Name:  "build",
		Usage: "generate, bundle, read the tools and check types, as " + projectfile.Name + " says",
		Flags: []cli.Flag{
			checkFlag(),
			noTypeCheckFlag(),
		},
		Before: wantArgs(0),
		Action: func(c *cli.Context) error {
			f, err := settings(c)
			if err != nil {
				return err
			}
			if f.Path == "" {
				return problem.Problem{
					Text:   "there is no " + projectfile.Name + " in this folder or above it",
					Remedy: "For a new server, run: synapsegen init DIR\nFor one that you have, run: synapsegen add TOOL -- COMMAND",
				}
			}
			ctx, stop := interruptible(c)
			defer stop()
			return reportStep(builder(c, f).Run(ctx))
		},
	}
}

func builder(c *cli.Context, f *projectfile.File) *build.Builder {
	return build.New(f, build.Options{Check: c.Bool("check"), NoTypeCheck: c.Bool("no-typecheck"), Warn: warn, Notice: printLine})
}

// reportStep lists the files that are out of date, or says at which step a build stopped.
func reportStep(err error) error {
	var step *build.StepError
	var stale build.Stale
	isBuild := errors.As(err, &step)
	if errors.As(err, &stale) {
		for _, change := range stale {
			printLine(string(change.State) + ": " + change.Path)
		}
		if isBuild {
			printLine("To update these, run: " + projectFile().Synapsegen() + " build")
		} else {
			printLine("To update these, run the same command without --check.")
		}
		return errFindings
	}
	if !isBuild {
		return err
	}
	//nolint:revive,staticcheck // it is printed as it is
	err = fmt.Errorf("%w\nThe build stopped at the step %q.", projectFile().Explain(step.Err), step.Step)
	if errors.As(err, new(problem.Findings)) {
		fmt.Fprintln(os.Stderr, err)
		return errFindings
	}
	return err
}
