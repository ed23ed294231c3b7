// Package projectfile reads synapsegen.yaml, which states a project's settings once for every command.
package projectfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/synapsegen/synapsegen/internal/generator/load"
	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// Name is the project file's name.
const Name = "synapsegen.yaml"

// A File holds a project's settings. Each key is named as its flag is. Users store these files, so
// a key may be added, but none may go or change its meaning.
//
// Find and Load make the paths start at the working folder. Commands run in Dir.
type File struct {
	// Path is empty if there is no project file.
	Path string
	Dir  string

	Spec    string   `yaml:"spec"`
	Rename  []string `yaml:"rename"`
	Out     string   `yaml:"out"`
	Package string   `yaml:"package"`
	TSOut   string   `yaml:"ts-out"`
	Targets []string `yaml:"targets"`
	Server  string   `yaml:"server"`

	Command []string          `yaml:"command"`
	Env     map[string]string `yaml:"env"`
	URL     string            `yaml:"url"`
	Header  []string          `yaml:"header"`
	Tools   []string          `yaml:"tools"`
	From    string            `yaml:"from"`
	Timeout time.Duration     `yaml:"timeout"`

	Token        string `yaml:"token"`
	ClientID     string `yaml:"client-id"`
	ClientSecret string `yaml:"client-secret"`

	Pages       []string   `yaml:"pages"` // patterns, for PageSources
	PagesOut    string     `yaml:"pages-out"`
	Before      [][]string `yaml:"before"`
	WatchIgnore []string   `yaml:"watch-ignore"` // as written

	CSSVariables []string `yaml:"css-variables"`

	Host       []string `yaml:"host"`
	Call       []string `yaml:"call"`
	Submission string   `yaml:"submission"`
	Allow      []string `yaml:"allow"`

	lines map[string]int // by key
}

// Find loads the nearest project file, from the working folder up to the repository's root. If there
// is none, it returns a File with no settings.
func Find() (*File, error) {
	for dir := "."; ; dir = filepath.Join(dir, "..") {
		if path := filepath.Join(dir, Name); disk.Exists(path) {
			return Load(path)
		}
		if here := disk.Real(dir); disk.Exists(filepath.Join(dir, ".git")) || here == filepath.Dir(here) {
			return &File{Dir: "."}, nil
		}
	}
}

// Load reads the project file at path.
func Load(path string) (*File, error) {
	data, err := jsonfile.Read(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse is [Load] for a file's contents.
func Parse(path string, data []byte) (*File, error) {
	f := &File{Path: path, Dir: filepath.Dir(path), lines: map[string]int{}}
	if err := f.decode(data); err != nil {
		return nil, err
	}
	if err := f.checkServer(); err != nil {
		return nil, err
	}
	if p := (problem.Problem{}); errors.As(bundle.CheckCSSVariables(f.CSSVariables), &p) {
		return nil, f.Problem("css-variables", p.Text, p.Remedy)
	}
	f.Out, f.PagesOut = cmp.Or(f.Out, "mcpapps"), cmp.Or(f.PagesOut, "pages")
	for _, path := range []*string{&f.Out, &f.TSOut, &f.From, &f.PagesOut} {
		*path = f.resolve(*path)
	}
	for i, ref := range f.Host {
		if IsHostFile(ref) {
			if f.Host[i] = f.resolve(ref); !IsHostFile(f.Host[i]) {
				f.Host[i] = "./" + f.Host[i] // still a path, and not a built-in name
			}
		}
	}
	if !slices.Contains(load.BuiltIn(), f.Spec) {
		if f.Spec = f.resolve(f.Spec); slices.Contains(load.BuiltIn(), f.Spec) {
			f.Spec = "./" + f.Spec // a folder that is named as a built-in version is
		}
	}
	return f, nil
}

func (f *File) resolve(path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(f.Dir, path)
}

// Problem describes a fault at the line of a key.
func (f *File) Problem(key, text, remedy string) problem.Problem {
	p := problem.Problem{File: f.Path, Text: text, Remedy: remedy}
	if line, ok := f.lines[key]; ok {
		p.Place = fmt.Sprint(line)
	}
	return p
}

// StatesSpec reports whether the user has said which spec a client must be from. A project file does even without the key.
func (f *File) StatesSpec() bool { return f.Spec != "" || f.Path != "" }

// PinFolder holds a module that only pins synapsegen, so that the server's go.mod need not. Its name
// keeps it out of ./..., and clear of the user's folders.
const PinFolder = ".synapsegen"

// Synapsegen returns the command that runs the project's own synapsegen from the working folder.
func (f *File) Synapsegen() string {
	if pin := filepath.Join(f.Dir, PinFolder); disk.Exists(filepath.Join(pin, "go.mod")) {
		return "go -C " + filepath.ToSlash(pin) + " tool synapsegen"
	}
	return "synapsegen"
}

// TSDir returns the folder of the generated TypeScript.
func (f *File) TSDir() string { return cmp.Or(f.TSOut, filepath.Join(f.Out, "ts")) }

// PageSources returns the files that the key pages names, each once.
func (f *File) PageSources() ([]string, error) {
	var sources []string
	for _, pattern := range f.Pages {
		matches, err := f.glob(pattern)
		if err != nil {
			const remedy = "Name each page, or use * for part of one name, as in ui/*.html or ui/*/index.html."
			return nil, f.Problem("pages", fmt.Sprintf("pages: %s: %v", pattern, err), remedy)
		}
		for _, path := range matches {
			if !slices.Contains(sources, path) {
				sources = append(sources, path)
			}
		}
	}
	return sources, nil
}

func (f *File) glob(pattern string) ([]string, error) {
	if path := f.resolve(pattern); disk.Exists(path) { // even if its name looks like a pattern
		return []string{path}, nil
	}
	if strings.Contains(pattern, "**") {
		return nil, errors.New("** is not supported")
	}
	// The folders before the first wildcard are no pattern, whatever their names hold.
	dir, _ := filepath.Split(pattern[:max(strings.IndexAny(pattern, "*?["), 0)])
	rest := pattern[len(dir):]
	dir = f.resolve(cmp.Or(dir, "."))
	names, err := fs.Glob(os.DirFS(dir), filepath.ToSlash(rest))
	var matches []string
	for _, name := range names {
		if !strings.HasPrefix(filepath.Base(name), ".") { // as in a shell: editors leave such files
			matches = append(matches, filepath.Join(dir, name))
		}
	}
	if err == nil && matches == nil {
		err = errors.New("no file matches")
	}
	return matches, err
}
