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
	"github.com/synapsegen/synapsegen/internal/shared/invisible"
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
				fmt.Println(invisible.Escape(line))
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
	if p.Go.Workspace != "" {
		lines = append(lines, "    export GOWORK=off")
	}
	preview := strings.Join(append([]string{shellWord(p.Command[0])}, p.Command[1:]...), " ") + " preview -- go run ."
	lines = append(lines, "    "+preview, "", "After you edit main.go or ui/:", "")
	if p.Go.CanTypeCheck() {
		lines = append(lines, "    go generate ./...", "",
			"That also type-checks the view. Its first run builds TypeScript's compiler, which takes minutes,",
			"so init has not run the check. To leave it out, add -skip tsgo after generate.")
	} else {
		lines = append(lines, "    go generate -skip tsgo ./...", "",
			"That leaves out the view's type check, because TypeScript's compiler needs Go 1.26 and this is "+p.Go.Version+".",
			"With a newer Go, drop -skip tsgo. The first run then builds the compiler, which takes minutes.")
	}
	if p.Clone != "" {
		lines = append(lines, "", "To test the view in Chrome, Chromium or Edge:", "", "    go test ./...")
	}
	if p.Go.Workspace != "" {
		lines = append(lines, "", "The project is under "+p.Go.Workspace+", and go tool -modfile does not work in a workspace.")
	}
	if p.Clone == "" {
		lines = append(lines, "", "The source of synapsegen was not found, so generate.go calls "+p.Command[0]+".",
			"For the same reason the project has no test of its view. To get one, run init in a clone of synapsegen.")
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
