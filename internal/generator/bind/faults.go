package bind

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/rename"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

type fault struct {
	at      site
	outputs []string
	text    string
	remedy  remedy
}

// A remedy says what to do about a fault, and which rename accepts it, if one does.
type remedy struct {
	change rename.Change
	word   func(rename.Terms) string
}

var noFlag = remedy{word: func(t rename.Terms) string {
	const text = "No %s can accept this. Upgrade synapsegen, stay on the last spec, or generate only the Go types with %s."
	return fmt.Sprintf(text, t.Noun(), t.GoOnly())
}}

// offer is a remedy whose sentence ends in a rename.
func offer(sentence, key, successor string) remedy {
	return remedy{rename.Change{Old: key, New: successor}, func(t rename.Terms) string { return sentence + " " + t.With(key, successor) }}
}

// fail records a fault once for each subject, with all the outputs that it affects.
func (b *Binder) fail(subject, text string, r remedy) {
	f := b.faults[subject]
	if f == nil {
		f = &fault{at: b.at, text: text, remedy: r}
		b.faults[subject] = f
	}
	f.outputs = append(f.outputs, b.outputs...)
}

// reportLost reports a name that is gone, and the flag that accepts its successor.
func (b *Binder) reportLost(kind, key, successor string) {
	if _, flagged := b.renames[key]; flagged {
		b.refuse(key, successor, "matches nothing: the spec has no such "+kind, func(t rename.Terms) string {
			if successor == "" {
				return ""
			}
			return "Did you mean " + t.Offer(key, successor) + "?"
		})
		return
	}
	text := fmt.Sprintf("the %s %s is gone from the spec", kind, key)
	if successor != "" {
		b.fail(key, text, offer(fmt.Sprintf("Its likely successor is %s. Accept that", successor), key, successor))
		return
	}
	b.fail(key, text, remedy{word: func(t rename.Terms) string {
		return fmt.Sprintf("Nothing new looks like it. If it has a successor, name it with %s.\n"+
			"Otherwise upgrade synapsegen, stay on the last spec, or use %s.", t.Pattern(key, "NEW"), t.GoOnly())
	}})
}

// refuse records a flag that is itself at fault, and the new name that it should have, if any.
func (b *Binder) refuse(old, successor, reason string, remedy func(rename.Terms) string) {
	if successor == old { // the name is as it was, so it needs no rename
		successor = ""
	}
	b.refused[old] = rename.Problem(rename.Change{Old: old, New: successor}, func(t rename.Terms) problem.Problem {
		p := problem.Problem{Text: t.Given(old+"="+b.renames[old]) + " " + reason, Remedy: remedy(t)}
		if successor == "" {
			p.Remedy = t.Either(p.Remedy, "Drop it. A rename is needed only where a command prints it.")
		}
		return p
	})
}

func (b *Binder) checkDeprecated(kind, name string, deprecated bool) {
	if _, known := b.deprecated[name]; deprecated && !known {
		b.deprecated[name] = rename.Problem(rename.Change{}, func(t rename.Terms) problem.Problem {
			return problem.Problem{
				File: b.at.file, Place: b.at.line,
				Text:   fmt.Sprintf("the spec deprecates the %s %s, which the generated code uses", kind, name),
				Remedy: fmt.Sprintf("If another name does its job, move to it with %s.", t.Pattern(name, "NEW")),
			}
		})
	}
}

// Warnings lists the deprecated names that the templates use.
func (b *Binder) Warnings() problem.List {
	return problem.List(slices.Collect(maps.Values(b.deprecated))).Sorted()
}

// Err reports the compile errors as problem.Findings, unless a --rename flag is itself at fault.
func (b *Binder) Err() error {
	b.checkRequired()
	if !b.lenient && b.model.Constants != nil {
		b.checkReuse()
	}
	findings := slices.Clone(b.model.Guesses)
	for _, f := range b.faults {
		slices.Sort(f.outputs)
		affects := "It affects: " + strings.Join(slices.Compact(f.outputs), ", ") + "\n"
		findings = append(findings, rename.Problem(f.remedy.change, func(t rename.Terms) problem.Problem {
			return problem.Problem{File: f.at.file, Place: f.at.line, Text: f.text, Remedy: affects + f.remedy.word(t)}
		}))
	}
	// Past a compile error, a flag may be unused only because its type was never reached.
	if len(findings) == 0 && !b.lenient {
		b.checkUnused()
	}
	if len(b.refused) > 0 {
		return slices.AppendSeq(findings, maps.Values(b.refused)).Err()
	}
	if len(findings) > 0 {
		return problem.Findings(findings.Sorted())
	}
	return nil
}

func (b *Binder) checkRequired() {
	for _, label := range slices.Sorted(maps.Keys(b.sent)) {
		sent := b.sent[label]
		b.at, b.outputs = sent.at, sent.outputs
		for _, t := range b.types[label] {
			for _, f := range t.Fields {
				if f.Required && f.Default == "" && !sent.keys[f.Key] {
					b.fail(label+"."+f.Key, fmt.Sprintf("the spec now requires %s.%s, which the generated code does not send", label, f.Key), noFlag)
				}
			}
		}
	}
}

func (b *Binder) checkUnused() {
	for old := range b.renames {
		if !b.used[old] && !slices.Contains(b.model.UsedRenames, old) && !b.neededElsewhere(old) {
			b.refuse(old, "", "matches nothing that these targets use", func(rename.Terms) string {
				return "Drop the flag. One is needed only where generate prints it."
			})
		}
	}
}

// neededElsewhere reports whether a flag is right for a template that these targets leave out. Another
// command may have printed it, and a project has one list for them all.
func (b *Binder) neededElsewhere(old string) bool {
	if b.model.Constants == nil {
		return false
	}
	all := New(b.model, b.renames, b.baseline)
	for _, file := range b.builtIn().rendered {
		if _, err := all.Render(file); err != nil {
			return false
		}
	}
	_, refused := all.refused[old]
	return all.used[old] && !refused
}
