// Package pin decides how a project's module file names synapsegen, so that others build the same one.
package pin

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
)

// Module is the path of synapsegen's module.
const Module = "github.com/synapsegen/synapsegen"

// A Pin is a version of a module that Go can fetch, or else a folder.
type Pin struct {
	// Path is [Module], a copy of it in another repository, or a folder relative to the module file.
	Path string
	// Version is empty for a folder.
	Version string
	// Note tells the user why a folder was pinned, and what that means for others.
	Note string

	clone string
}

// Find returns the best pin for a module file in dir, which need not exist yet. It returns nil if
// this program has no version and its source is not at hand.
func Find(ctx context.Context, dir string) *Pin {
	if info, ok := debug.ReadBuildInfo(); ok {
		if p := fetched(info); p != nil {
			return p
		}
	}
	if clone := findClone(); clone != "" {
		return ofClone(ctx, clone, dir)
	}
	return nil
}

// Directives returns the lines of a module file that make go tool synapsegen work, after go mod tidy.
func (p Pin) Directives() string {
	const head = "tool " + Module + "/cmd/synapsegen\n\nrequire " + Module + " "
	const replaced = head + "v0.0.0\n\nreplace " + Module + " => "
	switch {
	case p.Path == Module:
		return head + p.Version + "\n"
	case p.Version != "":
		return replaced + p.Path + " " + p.Version + "\n"
	default:
		return replaced + strconv.Quote(p.Path) + "\n" // go mod tidy drops needless quotes
	}
}

// Anywhere returns the pin for a module file that is prepared in a temporary folder. If the two
// differ, finish with go mod edit -replace=Module=Path.
func (p Pin) Anywhere() Pin {
	if p.clone != "" {
		p.Path = p.clone
	}
	return p
}

// fetched returns the module that Go fetched to build this program, if it did.
func fetched(info *debug.BuildInfo) *Pin {
	// A build in a clone is stamped with a version too, which may exist nowhere else.
	stamped := slices.ContainsFunc(info.Settings, func(s debug.BuildSetting) bool { return s.Key == "vcs" })
	module := &info.Main
	if module.Replace != nil {
		module = module.Replace
	}
	if stamped || info.Main.Path != Module || module.Version == "" || module.Version == "(devel)" {
		return nil
	}
	return &Pin{Path: module.Path, Version: module.Version}
}

var declaresModule = regexp.MustCompile(`(?m)^module ` + regexp.QuoteMeta(Module) + `\s*$`)

// findClone returns the folder that this program was built from, or else the clone that it runs in.
// With -trimpath only the second can be known.
func findClone() string {
	_, source, _, _ := runtime.Caller(0)
	cwd, _ := os.Getwd()
	for _, dir := range []string{filepath.Dir(source), cwd} {
		for ; filepath.IsAbs(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if mod, _ := os.ReadFile(filepath.Join(dir, "go.mod")); declaresModule.Match(mod) {
				return dir
			}
		}
	}
	return ""
}

func ofClone(ctx context.Context, clone, dir string) *Pin {
	p, obstacle := pushed(ctx, clone)
	if p != nil {
		return p
	}
	path, err := replacementPath(dir, clone)
	if err != nil { // it is on another drive
		return nil
	}
	return &Pin{Path: path, clone: clone, Note: fmt.Sprintf(
		"synapsegen is pinned to the folder %s, because %s.\n"+
			"Others, and CI, need a clone at that path. To pin a commit, see docs/project.md#pinning-and-upgrading.",
		path, obstacle)}
}

// replacementPath returns the path from dir to clone as a module file spells it.
func replacementPath(dir, clone string) (string, error) {
	dir = disk.Abs(dir)
	// Go joins the path to the working folder as the shell spells it, which may be through a link.
	// The path between the real folders suits other programs too, so it comes first.
	target := disk.Real(clone)
	path, err := filepath.Rel(disk.Real(dir), target)
	if err != nil || disk.Real(filepath.Join(dir, path)) != target {
		path, err = filepath.Rel(dir, clone)
	}
	if filepath.IsLocal(path) {
		path = "./" + path
	}
	return filepath.ToSlash(path), err
}
