package generator

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/bind"
	"github.com/synapsegen/synapsegen/internal/generator/load"
	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/generator/rename"
	"github.com/synapsegen/synapsegen/internal/generator/validate"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// The templates that name things in the spec for a command.
const (
	namesTemplate   = "go/commands/names.json.tmpl"
	policyTemplate  = "go/commands/policy.json.tmpl"
	previewTemplate = "ts/preview.ts.tmpl"
)

// Names returns a spec's names for listing tools. The arguments are as in [Options], except that a
// rename which is not needed is no error. A lost name comes back as problem.Findings.
func Names(ref string, renames ...string) (wire.Names, error) {
	m, flags, err := openRenamed(ref, renames)
	if err != nil {
		return wire.Names{}, err
	}
	return bindNames(m, flags)
}

// NamesFor is [Names] with the renames that Generate recorded in dirs, which those given override.
// It warns if they were generated from another spec.
func NamesFor(dirs []string, ref string, renames ...string) (wire.Names, problem.List, error) {
	stamp := recorded(dirs...)
	m, flags, err := openRenamed(ref, overridden(stamp.Renames, renames))
	if err != nil {
		return wire.Names{}, nil, err
	}
	var warnings problem.List
	if mismatch := stamp.Mismatch(Stamp{Spec: m.Identity}); stamp.Spec != "" && mismatch != "" {
		warnings = problem.List{rename.Problem(rename.Change{}, func(t rename.Terms) problem.Problem {
			return problem.Problem{
				File: dirs[0], Text: mismatch,
				Remedy: t.Either("Pass the --spec that you gave to generate. Its --rename flags apply here too.",
					"To update it, run: synapsegen build"),
			}
		})}
	}
	names, err := bindNames(m, flags)
	return names, warnings, err
}

// overridden returns the renames that are given, and those inherited for other names.
func overridden(inherited, given []string) []string {
	return append(slices.DeleteFunc(inherited, func(flag string) bool {
		old, _, _ := strings.Cut(flag, "=")
		return slices.ContainsFunc(given, func(own string) bool { return strings.HasPrefix(own, old+"=") })
	}), given...)
}

func bindNames(m *model.Model, flags rename.Flags) (names wire.Names, err error) {
	texts, _, err := bindSome(m, flags, namesTemplate)
	if err == nil {
		err = json.Unmarshal([]byte(texts[namesTemplate]), &names)
	}
	return names, err
}

// A HostSpec is what a command needs of a spec to mount views.
type HostSpec struct {
	// Ref and Renames are the arguments of NewHostSpec.
	Ref       string
	Renames   []string
	Stamp     Stamp // of a client for this spec
	Names     wire.Names
	Policy    wire.Policy
	Validator *validate.Validator
	// Modules hold the names for the preview's page, as TypeScript by file name.
	Modules map[string][]byte
}

// NewHostSpec binds a spec for mounting views. Its arguments and errors are those of [Names].
func NewHostSpec(ref string, renames ...string) (*HostSpec, error) {
	m, flags, err := openRenamed(ref, renames)
	if err != nil {
		return nil, err
	}
	texts, _, err := bindSome(m, flags, wireTemplate, namesTemplate, policyTemplate, previewTemplate)
	if err != nil {
		return nil, err
	}
	h := &HostSpec{
		Ref:       ref,
		Renames:   renames,
		Stamp:     Stamp{m.Identity, renames},
		Validator: validate.New(m),
		Modules:   files{"wire.ts": []byte(texts[wireTemplate]), "names.ts": []byte(texts[previewTemplate])},
	}
	return h, errors.Join(json.Unmarshal([]byte(texts[namesTemplate]), &h.Names), json.Unmarshal([]byte(texts[policyTemplate]), &h.Policy))
}

// openRenamed returns the model of a spec under the values of --rename.
func openRenamed(ref string, renames []string) (*model.Model, rename.Flags, error) {
	flags, problems := rename.Parse(renames)
	spec, err := load.Open(ref)
	if err := errors.Join(problems.Err(), err); err != nil {
		return nil, nil, err
	}
	m, err := build(spec, flags)
	return m, flags, err
}

// bindSome renders templates in order, and returns their texts by file and what they bound. It allows
// flags that only other templates need, so that one list of them serves every command.
func bindSome(m *model.Model, flags rename.Flags, templates ...string) (map[string]string, *bind.Binder, error) {
	if m.Constants == nil {
		return nil, nil, problem.Problem{Text: "--spec is not a schema of MCP Apps", Remedy: "Leave it out to use the built-in spec."}
	}
	binder := bind.New(m, flags, baseline)
	binder.Lenient()
	texts := map[string]string{}
	for _, file := range templates {
		rendered, err := binder.Render(file)
		if err != nil {
			return nil, nil, err
		}
		texts[file] = rendered[""]
	}
	return texts, binder, binder.Err()
}
