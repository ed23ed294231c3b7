package profile

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// Choose returns the profiles for values of --host, each once, or the default for none. No two have the
// same name, and no file has that of a built-in profile: such a file goes by its path.
func Choose(refs ...string) (profiles []Profile, err error) {
	if len(refs) == 0 {
		refs = []string{Default}
	}
	var chosen []string
	seen, uses := map[string]bool{}, map[string]int{}
	for _, name := range Names() {
		uses[name]++
	}
	for _, ref := range refs {
		open, identity := Named, ref
		if projectfile.IsHostFile(ref) {
			open, identity = load, disk.Real(ref)
		}
		p, err := open(ref)
		if err != nil {
			return nil, err
		}
		if !seen[identity] {
			seen[identity], chosen, profiles = true, append(chosen, ref), append(profiles, p)
			uses[strings.ToLower(p.Name)]++
		}
	}
	for i, p := range profiles {
		if projectfile.IsHostFile(chosen[i]) && (uses[strings.ToLower(p.Name)] > 1 || projectfile.IsHostFile(p.Name)) {
			profiles[i].Name = problem.Escape(chosen[i])
		}
	}
	return profiles, nil
}

// WithBuiltIn returns the built-in profiles, and then the files among those that [Choose] returned.
func WithBuiltIn(chosen []Profile) []Profile {
	files := slices.DeleteFunc(slices.Clone(chosen), func(p Profile) bool { return slices.Contains(Names(), p.Name) })
	return slices.Concat(BuiltIn(), files)
}

func load(path string) (Profile, error) {
	file, err := os.Open(path)
	if err != nil {
		return Profile{}, fmt.Errorf("the host profile: %w", err)
	}
	defer func() { _ = file.Close() }()
	data, err := jsonfile.ReadAll(path, io.LimitReader(file, MaxSize+1))
	if err != nil {
		return Profile{}, err
	}
	r, err := Parse(path, data)
	if err != nil {
		return Profile{}, err
	}
	return r.Profile(), nil
}
