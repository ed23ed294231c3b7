package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/host/check"
	"github.com/synapsegen/synapsegen/internal/host/submission"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

func checkCommand() *cli.Command {
	return &cli.Command{
		Name:      "check",
		Usage:     "check your server's views, in a headless browser",
		ArgsUsage: "[-- COMMAND...]",
		Description: "It needs Chrome, Chromium or Edge, or the path of one in CHROMIUM. --timeout also limits the wait for each view.\n" +
			"It exits 1 on an error, and on a warning too with --strict.",
		Flags: serverFlags(
			cssVariablesFlag(),
			allowFlag(),
			&cli.StringSliceFlag{Name: "host", Usage: "mount the views as the host `NAME` does: " + profileNames(), DefaultText: "spec"},
			&cli.StringSliceFlag{Name: "call", Usage: "call a tool once, and show its view with the result, as `TOOL=JSON`"},
			&cli.StringFlag{Name: "submission", Usage: "also check the rules of the directory `NAME`: " + strings.Join(submission.Names(), " or ")},
			&cli.StringFlag{Name: "screenshots", Usage: "save a picture of each view, host and theme in `DIR`, with an index page"},
			&cli.StringFlag{Name: "format", Usage: "`FORMAT`: text or json", Value: "text"},
			&cli.BoolFlag{Name: "strict", Usage: "exit 1 on warnings too", DisableDefaultText: true},
			&cli.BoolFlag{Name: "static", Usage: "check only the declarations, with no browser and no call", DisableDefaultText: true},
		),
		Action: func(c *cli.Context) error {
			options, err := checkOptions(c)
			if err != nil {
				return err
			}
			ctx, stop := interruptible(c)
			defer stop()
			report, err := check.Run(ctx, options)
			options.Progress("")
			if err != nil {
				return err
			}
			if c.String("format") == "json" {
				fmt.Print(report.JSON())
			} else {
				printReport(report, options)
			}
			if errors, warnings := report.Count(); errors > 0 || warnings > 0 && c.Bool("strict") {
				return errFindings
			}
			return nil
		},
	}
}

func checkOptions(c *cli.Context) (o check.Options, err error) {
	f, err := settings(c)
	if err != nil {
		return o, err
	}
	o = check.Options{Project: f, Hosts: f.Host, Static: c.Bool("static"), Screenshots: c.String("screenshots"), Progress: progress()}
	switch format := c.String("format"); {
	case format != "text" && format != "json":
		return o, usage(c, "--format is text or json, not %q", format)
	case o.Static && o.Screenshots != "":
		return o, usage(c, "--screenshots needs the browser, which --static leaves out")
	case c.Duration("timeout") <= 0:
		return o, usage(c, "--timeout must be more than 0")
	}
	if f.Submission != "" {
		if o.Submission, err = submission.Named(f.Submission); err != nil {
			return o, err
		}
	}
	for _, text := range f.Call {
		call, err := parseCall(c, text)
		if err != nil {
			return o, err
		}
		o.Calls = append(o.Calls, call)
	}
	if o.Source, err = source(c, f, "--url and -- COMMAND"); err != nil {
		return o, err
	}
	o.Spec, err = generator.NewHostSpec(f.Spec, f.Rename...)
	return o, err
}

// parseCall reads TOOL=JSON, or TOOL alone for no arguments.
func parseCall(c *cli.Context, text string) (check.Call, error) {
	tool, args, given := strings.Cut(text, "=")
	if !given {
		args = "{}"
	}
	value, err := jsonfile.Parse("--call "+tool, []byte(args))
	if err != nil {
		return check.Call{}, err
	}
	if _, ok := value.(map[string]any); !ok {
		return check.Call{}, usage(c, `--call %s: the arguments must be a JSON object, as in --call '%[1]s={"id": 1}'`, tool)
	}
	return check.Call{Tool: tool, Args: jsonfile.Encode(value)}, nil
}

func printReport(report *check.Report, o check.Options) {
	fmt.Print(report.Text())
	if len(report.Unfed) > 0 {
		printLine("Mounted with no result: " + strings.Join(report.Unfed, ", ") + ". To see a view with one, add --call 'TOOL=JSON'.")
	}
	if o.Screenshots != "" && report.Mounts > 0 {
		fmt.Println("Screenshots:", problem.Escape(filepath.Join(o.Screenshots, check.IndexName)))
	}
	mounts := "mounted " + count(report.Mounts, "time")
	if report.Mounts == 0 {
		mounts = "not mounted"
	}
	errors, warnings := report.Count()
	fmt.Printf("%s, %s: %s, %s.\n", count(report.Views, "view"), mounts, count(errors, "error"), count(warnings, "warning"))
}

// progress returns a function that rewrites one line of a terminal, and does nothing in a log. "" clears the line.
func progress() func(text string) {
	if info, err := os.Stderr.Stat(); err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return func(string) {}
	}
	width := 0
	return func(text string) {
		text = fmt.Sprintf("%.70s", problem.Escape(text)) // a line that wraps cannot be rewritten
		fmt.Fprintf(os.Stderr, "\r%-*s\r", width, text)
		width = len([]rune(text))
	}
}
