package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/project/add"
	"github.com/synapsegen/synapsegen/internal/project/build"
)

func addCommand() *cli.Command {
	return &cli.Command{
		Name:      "add",
		Usage:     "give tools of a server that you have a view",
		ArgsUsage: "TOOL... [-- COMMAND...]",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "custom", Usage: "write a view in TypeScript for you to edit, in place of the data view", DisableDefaultText: true},
			noTypeCheckFlag(),
		},
		Action: func(c *cli.Context) error {
			tools, command := splitAtDashes(c.Args().Slice())
			if flag := slices.IndexFunc(tools, func(word string) bool { return strings.HasPrefix(word, "-") }); flag >= 0 {
				return usage(c, "unexpected argument %q (flags go first)", tools[flag])
			}
			if len(tools) == 0 {
				return usage(c, "missing argument: add needs %s", c.Command.ArgsUsage)
			}
			give := add.DataView
			if c.Bool("custom") {
				give = add.Custom
			}
			ctx, stop := interruptible(c)
			defer stop()
			options := build.Options{NoTypeCheck: c.Bool("no-typecheck"), Warn: warn, Notice: printToStderr}
			result, err := give(ctx, add.Options{Tools: tools, Command: command, Build: options})
			if err != nil {
				return reportStep(err)
			}
			printAdded(result)
			return nil
		},
	}
}

// splitAtDashes parts the arguments at "--". The flag parser has dropped one that follows the flags.
func splitAtDashes(args []string) (before, after []string) {
	if os.Args[len(os.Args)-len(args)-1] == "--" {
		return nil, args
	}
	if at := slices.Index(args, "--"); at >= 0 {
		return args[:at], args[at+1:]
	}
	return args, nil
}

func printAdded(r *add.Result) {
	for _, path := range r.Created {
		printLine("created: " + path)
	}
	for _, path := range r.Extended {
		printLine("extended: " + path)
	}
	if r.Paste == "" {
		fmt.Println("There is nothing to paste: the server registers these views already.")
		return
	}
	fmt.Print("\nPaste this into your server:\n\n")
	for line := range strings.SplitSeq(r.Paste, "\n") {
		printLine(strings.TrimRight("    "+line, " "))
	}
	dir := filepath.ToSlash(r.Package)
	if !strings.HasPrefix(dir, ".") {
		dir = "./" + dir
	}
	synapsegen := make([]string, len(r.Synapsegen))
	for i, word := range r.Synapsegen {
		synapsegen[i] = shellWord(word)
	}
	fmt.Print("\nThen build, as after any edit, and look at the view:\n\n")
	if r.Unused != "" {
		printLine("    go work use " + shellWord(filepath.ToSlash(r.Unused)) + " # once, since GOWORK is set")
	}
	printLine("    go generate " + shellWord(dir))
	printLine("    " + strings.Join(synapsegen, " ") + " preview")
	if r.Sample != "" {
		fmt.Println()
		printLine("To draw a result in your own way, copy the function in the comment of " + r.Sample + ".")
	}
}
