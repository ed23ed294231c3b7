package add

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/secret"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// A project is the user's server while we add to it. Its paths start at the working folder.
type project struct {
	Options
	module *module
	sdk    sdk
	// text is the project file as it will be saved, and file is what that says.
	text []byte
	file *projectfile.File
	// read is the project file as we found it, or nil.
	read []byte
	// listed are all of the server's tools.
	listed []wire.Tool
	// views is the package that declares the views.
	views goFolder
	// generates is the folder whose go:generate line runs synapsegen, once there is one.
	generates string
	// sample is as in Result.
	sample string
	// attributes are what .gitattributes should have.
	attributes []attribute
	tree       tree
}

const heading = "# The settings of this server's views. After any edit, run go generate.\n"

// open finds the server and its project file, and changes nothing.
func open(ctx context.Context, o Options) (*project, error) {
	f, err := projectfile.Find()
	if err != nil {
		return nil, err
	}
	dir, command := ".", o.Command
	if len(command) == 0 {
		if !f.HasServer() && f.From == "" {
			return nil, problem.Problem{
				Text:   "add needs the command that starts your server",
				Remedy: "Put it after --, as in: -- go run ./cmd/server",
			}
		}
		dir, command = f.Dir, f.Command
	}
	m, packages, err := findServer(ctx, dir, command)
	if err != nil {
		return nil, err
	}
	p := &project{Options: o, module: m}
	if f.Path == "" {
		if !disk.Inside(m.dir, ".") { // else this is the module's root, or a workspace's
			f.Dir = m.dir
		}
		f.Path = filepath.Join(f.Dir, projectfile.Name)
	}
	p.read = contentOf(f.Path) // Find has reported one that cannot be read
	if p.text = p.read; p.read == nil {
		p.text = []byte(heading)
	}
	if p.file, err = projectfile.Parse(f.Path, p.text); err != nil {
		return nil, err
	}
	if p.sdk, err = findSDK(m, packages, p.file.Server); err != nil {
		return nil, err
	}
	return p, errors.Join(m.checkGo(), p.findGenerate(packages))
}

// internal returns the place for a package of ours, which every package of the server can import.
func (p *project) internal(name string) string {
	if disk.Inside(p.file.Dir, p.module.dir) {
		return filepath.Join(p.file.Dir, "internal", name)
	}
	return filepath.Join(p.module.dir, "internal", name)
}

func (p *project) has(key string) bool { return projectfile.Has(p.text, key) }

// set adds values to a key of the project file.
func (p *project) set(key string, values ...string) (err error) {
	if p.text, err = projectfile.Extend(p.file.Path, p.text, key, values...); err == nil {
		p.file, err = projectfile.Parse(p.file.Path, p.text)
	}
	return err
}

func (p *project) save(context.Context) error {
	if !bytes.Equal(contentOf(p.file.Path), p.read) {
		return problem.Problem{File: p.file.Path, Text: "this was saved while add ran", Remedy: "Run add again."}
	}
	return p.tree.extend(p.file.Path, p.text)
}

// settle gives the project file the keys that every kind of view needs, where it lacks them.
func (p *project) settle(targets []string) error {
	// A package that is generated already keeps the defaults that it was generated with.
	generated := disk.Exists(p.file.Path) && disk.Exists(p.file.Out)
	if !p.has("spec") && !generated {
		specs := generator.Specs("")
		if err := p.set("spec", specs[len(specs)-1].Ref); err != nil {
			return err
		}
	}
	if !p.has("out") && !generated {
		out := p.internal("mcpapps")
		if disk.Exists(out) {
			return taken(out, "out")
		}
		if err := p.set("out", disk.SlashFrom(p.file.Dir, out)); err != nil {
			return err
		}
	}
	if err := p.settleTargets(targets, generated); err != nil {
		return err
	}
	if !p.has("server") {
		if err := p.set("server", p.sdk.name); err != nil {
			return err
		}
	}
	return p.settleCommand()
}

func (p *project) settleTargets(targets []string, generated bool) error {
	var missing []string
	have := p.file.Targets
	if have == nil && generated {
		have = slices.Clone(generator.DefaultTargets)
	}
	for _, target := range targets {
		implied := target == "server" && slices.Contains(have, "go") && slices.Contains(have, "iife")
		if !implied && !slices.Contains(have, target) {
			missing = append(missing, target)
		}
	}
	if missing == nil {
		return nil
	}
	if p.file.Targets == nil {
		missing = append(have, missing...)
	}
	return p.set("targets", missing...)
}

// settleCommand stores the user's command, as one that starts at the project file.
func (p *project) settleCommand() error {
	command := p.Command
	if len(command) == 0 {
		return nil
	}
	if here := disk.SlashFrom(p.file.Dir, "."); here != "." {
		in, args := splitGo(command)
		if args == nil {
			return problem.Problem{Text: "the command has to work in the folder of " + p.file.Path, Remedy: "Run add in that folder."}
		}
		command = slices.Concat(command[:1], []string{"-C", disk.SlashFrom(p.file.Dir, join(".", in))}, args)
	}
	switch {
	case slices.Equal(command, p.file.Command):
		return nil
	case p.file.HasServer():
		key := "command"
		if p.file.URL != "" {
			key = "url"
		}
		return p.file.Problem(key, "this names another server than your command does", "Leave out the command, or change this key.")
	case len(secret.ArgumentsOf(p.Command)) > 0:
		return secretInCommand(secret.ArgumentsOf(p.Command)[0])
	case slices.ContainsFunc(command, filepath.IsAbs):
		p.Build.Warn(problem.List{{File: p.file.Path, Text: "command has an absolute path, which others may not have"}})
	}
	return p.set("command", command...)
}

func secretInCommand(argument secret.Argument) error {
	variable := strings.ToUpper(strings.NewReplacer("-", "_", ".", "_").Replace(strings.TrimLeft(argument.Name, "-")))
	return problem.Problem{
		Text: fmt.Sprintf("the value of %s would be written to %s, which you commit", argument.Name, projectfile.Name),
		Remedy: fmt.Sprintf("Export it as %s, and write '${%[1]s}' in its place, with the quotes.\n", variable) +
			"If it is no secret, write the key command yourself, and give add no command.",
	}
}
