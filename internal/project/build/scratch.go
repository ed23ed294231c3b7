package build

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/page/rebundle"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/realpath"
	"github.com/synapsegen/synapsegen/internal/shared/temp"
)

// A scratch is a copy of a project's folder, in which --check runs the project's own commands.
// Dependencies, hidden folders and all that lies around the project are linked instead of copied.
type scratch struct {
	root         string // stands for the root of the file system
	dir, project string // the copy, and the project's folder as messages name it
}

func newScratch(project string) (*scratch, error) {
	temp.Sweep(os.TempDir())
	root, err := os.MkdirTemp("", temp.Pattern())
	if err != nil {
		return nil, err
	}
	from := realpath.Of(project)
	s := &scratch{root: realpath.Of(root), project: project}
	s.dir = s.place(from)
	if err := os.MkdirAll(s.dir, 0o777); err != nil {
		return s, err
	}
	return s, errors.Join(s.copyTree(from), s.linkAround(from))
}

func (s *scratch) place(path string) string {
	return filepath.Join(s.root, strings.TrimPrefix(path, filepath.VolumeName(path)))
}

func (s *scratch) projectFile() string { return filepath.Join(s.dir, projectfile.Name) }

func (s *scratch) copyTree(dir string) error {
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == dir:
			return err
		case entry.IsDir() && rebundle.Skipped(entry.Name()):
			if err := os.Symlink(path, s.place(path)); err != nil {
				return err
			}
			return fs.SkipDir
		case entry.IsDir():
			return os.Mkdir(s.place(path), 0o777)
		case entry.Type() == fs.ModeSymlink:
			target, err := os.Readlink(path)
			return errors.Join(err, os.Symlink(target, s.place(path)))
		case entry.Type().IsRegular():
			return copyFile(path, s.place(path))
		}
		return nil
	})
}

func copyFile(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(from)
	return errors.Join(err, os.WriteFile(to, data, info.Mode().Perm()))
}

// linkAround keeps a path such as ../shared working.
func (s *scratch) linkAround(dir string) (err error) {
	for parent := filepath.Dir(dir); parent != dir; dir, parent = parent, filepath.Dir(parent) {
		entries, _ := os.ReadDir(parent) // what cannot be listed is hardly part of the project
		for _, entry := range entries {
			if path := filepath.Join(parent, entry.Name()); path != dir {
				err = errors.Join(err, os.Symlink(path, s.place(path)))
			}
		}
	}
	return err
}

func (s *scratch) remove() {
	if s != nil {
		_ = os.RemoveAll(s.root)
	}
}

// inProject makes an error name the project's files, and not their copies.
func (s *scratch) inProject(err error) error {
	var stale Stale
	var findings problem.Findings
	switch {
	case s == nil:
		return err
	case errors.As(err, &stale):
		for i := range stale {
			stale[i].Path = s.textInProject(stale[i].Path)
		}
		return stale
	case errors.As(err, &findings):
		return problem.Findings(s.problemsInProject(problem.List(findings)))
	}
	return errors.New(s.textInProject(err.Error()))
}

func (s *scratch) problemsInProject(list problem.List) problem.List {
	if s == nil {
		return list
	}
	list = slices.Clone(list)
	for i, p := range list {
		list[i].File, list[i].Text, list[i].Remedy = s.textInProject(p.File), s.textInProject(p.Text), s.textInProject(p.Remedy)
	}
	return list
}

func (s *scratch) textInProject(text string) string {
	const separator = string(filepath.Separator)
	return strings.ReplaceAll(text, s.dir+separator, strings.TrimPrefix(s.project+separator, "."+separator))
}
