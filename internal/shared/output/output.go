// Package output compares generated files with those on disk, and replaces them safely.
package output

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// A Set is everything that one command generates.
type Set struct {
	// Marker is the start of each file. Only files that start with it are replaced or removed.
	Marker string
	// Files maps paths to contents.
	Files map[string][]byte
	// Dirs are searched, without their subfolders, for files that an earlier run left behind.
	Dirs []string
	// IsOrphan, if set, decides about each file in Dirs that has the marker and is not in Files.
	IsOrphan func(path string, text []byte) bool
}

// A State says how a file on disk differs from the Set.
type State string

// The ways to differ.
const (
	Changed  State = "changed"
	Missing  State = "missing"
	Orphaned State = "orphaned"
	foreign  State = "foreign"
)

// A Change is one file that differs.
type Change struct {
	Path  string
	State State
}

// Check lists the differences, sorted by path, and writes nothing.
func (s *Set) Check() ([]Change, error) {
	changes, err := s.compare()
	for i := range changes {
		if changes[i].State == foreign {
			changes[i].State = Changed
		}
	}
	return changes, err
}

// Write makes the disk match. Every file is staged before the first is replaced.
func (s *Set) Write() error {
	changes, err := s.compare()
	if err != nil {
		return err
	}
	var refused problem.List
	files := map[string][]byte{}
	for _, c := range changes {
		switch c.State {
		case foreign:
			refused = append(refused, problem.Problem{
				File:   c.Path,
				Text:   "will not overwrite a file that this command did not generate",
				Remedy: "Move the file, or generate into another folder.",
			})
		case Changed, Missing:
			files[c.Path] = s.Files[c.Path]
		}
	}
	if err := refused.Err(); err != nil {
		return err
	}
	dirs := slices.Clone(s.Dirs)
	for path := range s.Files {
		dirs = append(dirs, filepath.Dir(path))
	}
	slices.Sort(dirs)
	for _, dir := range slices.Compact(dirs) {
		disk.Sweep(dir)
	}
	if err := Replace(files); err != nil {
		return err
	}
	for _, c := range changes {
		if c.State != Orphaned {
			continue
		}
		if failed := os.Remove(c.Path); !errors.Is(failed, fs.ErrNotExist) { // another run may be ahead of us
			err = errors.Join(err, failed)
		}
	}
	return err
}

func (s *Set) compare() ([]Change, error) {
	var changes []Change
	known := map[string]bool{}
	for path, want := range s.Files {
		known[disk.Real(path)] = true
		got, err := disk.ReadText(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			changes = append(changes, Change{path, Missing})
		case err != nil:
			return nil, err
		case !strings.HasPrefix(got, s.Marker):
			changes = append(changes, Change{path, foreign})
		case got != string(want):
			changes = append(changes, Change{path, Changed})
		}
	}
	for _, dir := range s.Dirs {
		entries, _ := os.ReadDir(dir) // a folder that is not there holds no orphans
		for _, entry := range entries {
			path := filepath.Join(dir, entry.Name())
			resolved := disk.Real(path)
			if known[resolved] || !entry.Type().IsRegular() || !slices.Contains([]string{".go", ".html", ".js", ".ts"}, filepath.Ext(path)) {
				continue
			}
			known[resolved] = true
			got, err := disk.ReadText(path)
			if err == nil && strings.HasPrefix(got, s.Marker) && (s.IsOrphan == nil || s.IsOrphan(path, []byte(got))) {
				changes = append(changes, Change{path, Orphaned})
			}
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return changes, nil
}

// IsReserved reports whether Windows takes a file's name for a device, whatever extension follows it.
var IsReserved = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`).MatchString

// Replace writes files under temporary names, and renames them once all are written. A file keeps its mode.
func Replace(files map[string][]byte) error {
	staged := map[string]string{}
	defer func() {
		for _, name := range staged {
			_ = os.Remove(name)
		}
	}()
	paths := slices.Sorted(maps.Keys(files))
	for _, path := range paths {
		mode := fs.FileMode(0o644)
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return problem.Problem{File: path, Text: "a folder is in the way of this file"}
		} else if err == nil {
			mode = info.Mode().Perm()
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		f, err := os.CreateTemp(filepath.Dir(path), disk.TempPattern())
		if err != nil {
			return err
		}
		staged[path] = f.Name()
		_, err = f.Write(files[path])
		if err := errors.Join(err, f.Chmod(mode), f.Close()); err != nil {
			return err
		}
	}
	for _, path := range paths {
		if err := os.Rename(staged[path], path); err != nil {
			return err
		}
		delete(staged, path)
	}
	return nil
}
