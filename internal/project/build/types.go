package build

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/project/typecheck"
	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// TypeCheck checks the TypeScript that pages were built from.
func (b *Builder) TypeCheck(ctx context.Context, pages []*bundle.Page) error {
	if b.NoTypeCheck {
		return nil
	}
	projects := map[string]typecheck.Scripts{} // by tsconfig.json
	for _, page := range pages {
		scripts := typecheck.Scripts{}
		for _, path := range page.TypeScript() {
			scripts[path] = path
		}
		for _, inline := range page.Inlines {
			source := disk.Real(page.Source)
			path, err := disk.WriteTempScript(filepath.Dir(source), inline.Extension, inline.Text)
			defer func() { _ = os.Remove(path) }()
			if err != nil {
				return err
			}
			scripts[path] = source
		}
		if len(scripts) > 0 || b.mayBeCompiled(page) && b.findsSources(page) {
			maps.Copy(scripts, projects[page.TSConfig])
			projects[page.TSConfig] = scripts
		}
	}
	if len(projects) == 0 {
		return nil
	}
	compiler, err := typecheck.Find(ctx, b.Project.Dir, b.Notice)
	for _, config := range slices.Sorted(maps.Keys(projects)) {
		if err == nil {
			err = compiler.Check(ctx, b.Project.Dir, config, projects[config])
		}
		if errors.Is(err, typecheck.ErrNoScripts) {
			b.Notice("No types were checked under " + disk.From(".", config) + ", which includes no TypeScript of yours.")
			err = nil
		}
	}
	if err != nil && !errors.As(err, new(problem.Findings)) {
		return errors.Join(err, errors.New("the type check could not run; to build without it, pass --no-typecheck"))
	}
	return err
}

// mayBeCompiled reports whether a page has JavaScript that a before command may have written.
func (b *Builder) mayBeCompiled(page *bundle.Page) bool {
	return b.Project.Before != nil && page.JavaScript() != nil
}

// findsSources reports whether tsc can check what a page's JavaScript was compiled from, and says so if not.
func (b *Builder) findsSources(page *bundle.Page) bool {
	remedy := "If a before command compiles its scripts, include their TypeScript in a tsconfig.json in its folder or above."
	if checker := typecheck.OwnChecker(b.Project.Dir); checker != "" {
		remedy = "Run " + checker + " after the build."
	} else if page.TSConfig != "" && filepath.Base(page.TSConfig) != "jsconfig.json" {
		return true
	}
	b.Notice(page.Source + ": no types were checked. " + remedy)
	return false
}
