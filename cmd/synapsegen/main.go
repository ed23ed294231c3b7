// Synapsegen generates Go, TypeScript and inline scripts from the MCP Apps schema.
// Run it with --help for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

const (
	exitFindings = 1
	exitUnusable = 2
)

// errFindings ends a command that has printed its findings itself.
var errFindings = errors.New("findings")

func main() {
	app := &cli.App{
		Name:        "synapsegen",
		Usage:       "generate Go, TypeScript and inline scripts from the MCP Apps schema",
		Description: "Exit codes: 0 fine, 1 findings, 2 unusable input or usage.",
		Commands: []*cli.Command{
			initCommand(),
			addCommand(),
			buildCommand(),
			generateCommand(),
			diffCommand(),
			specCommand(),
			validateCommand(),
			toolsCommand(),
			bundleCommand(),
			previewCommand(),
			checkCommand(),
			probeCommand(),
		},
		Flags:  []cli.Flag{&cli.BoolFlag{Name: "version", Usage: "print the version and the built-in spec", DisableDefaultText: true}},
		Before: leavePinFolder,
		Action: versionOrHelp,
		// A header or a new name may hold a comma.
		DisableSliceFlagSeparator: true,
		HideHelpCommand:           true,
		OnUsageError:              onUsageError,
		ExitErrHandler:            func(*cli.Context, error) {},
	}
	configure(app.Commands)

	var findings problem.Findings
	switch err := app.Run(os.Args); {
	case err == nil:
	case errors.Is(err, errFindings):
		os.Exit(exitFindings)
	case errors.As(err, &findings):
		fmt.Fprintf(os.Stderr, "%v\nNothing was written.\n", err)
		os.Exit(exitFindings)
	default:
		for line := range strings.SplitSeq(err.Error(), "\n") { // a library's error may quote the input
			printToStderr(line)
		}
		os.Exit(exitUnusable)
	}
}

// leavePinFolder undoes the -C of `go -C .synapsegen tool synapsegen`, so that paths start at the project.
func leavePinFolder(*cli.Context) error {
	if filepath.Base(disk.Real(".")) != projectfile.PinFolder {
		return nil
	}
	return os.Chdir("..")
}

func configure(commands []*cli.Command) {
	for _, c := range commands {
		c.OnUsageError, c.HideHelpCommand = onUsageError, true
		if c.Action != nil {
			c.Action = explaining(c.Action)
		}
		configure(c.Subcommands)
	}
}

// explaining has a command's error speak of the project file's renames, unless flags stand in their place.
func explaining(action cli.ActionFunc) cli.ActionFunc {
	return func(c *cli.Context) error {
		err := action(c)
		if err == nil || c.IsSet("rename") {
			return err
		}
		return projectFile().Explain(err)
	}
}

// projectFile returns the file in whose terms to speak. A command that needs it reports its faults.
func projectFile() *projectfile.File {
	f, err := projectfile.Find()
	if err != nil {
		return &projectfile.File{}
	}
	return f
}

func onUsageError(c *cli.Context, err error, _ bool) error { return usage(c, "%v", err) }

func usage(c *cli.Context, format string, args ...any) error {
	return problem.Problem{Text: fmt.Sprintf(format, args...), Remedy: "See: " + c.Command.HelpName + " --help"}
}

func needsCommand(c *cli.Context) error {
	if c.Args().Present() {
		return usage(c, "there is no command %q", c.Args().First())
	}
	return errors.Join(cli.ShowSubcommandHelp(c), errors.New("name a command"))
}

// wantArgs checks the number of arguments.
func wantArgs(n int) cli.BeforeFunc {
	return func(c *cli.Context) error {
		switch {
		case c.NArg() > n:
			return usage(c, "unexpected argument %q (flags go first)", c.Args().Get(n))
		case c.NArg() < n:
			return usage(c, "missing argument: %s needs %s", c.Command.Name, c.Command.ArgsUsage)
		}
		return nil
	}
}

func warn(warnings problem.List) {
	if len(warnings) == 0 {
		return
	}
	for _, w := range projectFile().Reword(warnings) {
		fmt.Fprintln(os.Stderr, "warning:", w)
	}
}

func printLine(text string) { fmt.Println(problem.Escape(text)) }

func printToStderr(text string) { fmt.Fprintln(os.Stderr, problem.Escape(text)) }

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// interruptible ends with Ctrl-C. The server has a process group of its own, so only we can end it.
func interruptible(c *cli.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(c.Context, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}
