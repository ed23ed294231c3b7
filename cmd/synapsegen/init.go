package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/project/scaffold"
)

func initCommand() *cli.Command {
	return &cli.Command{
		Name:      "init",
		Usage:     "write a new server with a TypeScript view, ready to run",
		ArgsUsage: "DIR",
		Flags:     []cli.Flag{&cli.StringFlag{Name: "server", Usage: "the server's `SDK`: go-sdk or mcp-go", Value: "go-sdk"}},
		Before:    wantArgs(1),
		Action: func(c *cli.Context) error {
			dir, specs := c.Args().First(), generator.Specs("")
			if dir == "" {
				return usage(c, "DIR is empty; the current folder is .")
			}
			ctx, stop := interruptible(c)
			defer stop()
			project, err := scaffold.Create(ctx, scaffold.Options{
				Dir:      dir,
				Server:   c.String("server"),
				Spec:     specs[len(specs)-1].Ref,
				Progress: func(step string) { fmt.Fprintln(os.Stderr, step+"…") },
			})
			if err != nil {
				return err
			}
			for _, line := range nextSteps(dir, project) {
				printLine(line)
			}
			return nil
		},
	}
}

func nextSteps(dir string, p *scaffold.Project) []string {
	lines := []string{"The project is ready. To see its view:", ""}
	if filepath.Clean(dir) != "." {
		lines = append(lines, "    cd "+shellWord(dir))
	}
	if p.Workspace != "" {
		lines = append(lines, "    go work use .")
	}
	lines = append(lines, "    "+p.Command()+" preview --watch", "")
	lines = append(lines, "After you edit main.go or ui/, build and check the types:", "", "    go generate", "")
	if p.Pin == nil {
		return append(lines, "This synapsegen has no version and its source was not found, so go.mod cannot name it. Keep it on the PATH.",
			"For the same reason the project has no test of its view and no workflow. To get them, run init in a clone of synapsegen.")
	}
	lines = append(lines, "To test the view in Chrome, Chromium or Edge:", "", "    go test")
	if p.Pin.Note != "" {
		lines = append(lines, strings.Split("\n"+p.Pin.Note, "\n")...)
	}
	return lines
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:-]+$`)

func shellWord(s string) string {
	if plainWord.MatchString(s) {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
