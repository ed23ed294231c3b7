package profile

import (
	"cmp"
	"flag"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

var update = flag.Bool("update", false, "rewrite the tables in docs/profiles.md")

var generatedPart = regexp.MustCompile(`(?s)<!-- generated: (\w+) -->\n.*?<!-- end -->`)

func TestTheDocsTablesAreCurrent(t *testing.T) {
	tables := map[string]string{"profiles": profilesTable(), "facts": factsTable()}
	path := testkit.Root("docs", "profiles.md")
	got := testkit.Read(t, path)
	want := generatedPart.ReplaceAllStringFunc(got, func(part string) string {
		name := generatedPart.FindStringSubmatch(part)[1]
		defer delete(tables, name)
		return fmt.Sprintf("<!-- generated: %s -->\n\n%s\n<!-- end -->", name, tables[name])
	})
	for name := range tables {
		t.Errorf("docs/profiles.md has no place for the table of %s", name)
	}
	if *update {
		testkit.Write(t, path, want)
	} else if got != want {
		t.Error("docs/profiles.md is out of date; run go test ./internal/host/profile -update")
	}
}

func TestTheDocsSampleIsValid(t *testing.T) {
	_, sample, _ := strings.Cut(testkit.Read(t, testkit.Root("docs", "profiles.md")), "```json\n")
	sample, _, _ = strings.Cut(sample, "```")
	mustParse(t, sample)
}

func row(cells ...string) string {
	return "| " + strings.ReplaceAll(strings.Join(cells, " | "), "_meta", "`_meta`") + " |\n"
}

func profilesTable() string {
	table := row("Profile", "Basis", "How it differs from the spec") + "|---|---|---|\n"
	for _, p := range BuiltIn()[1:] {
		name := "`" + p.Name + "`"
		if product := p.Explanation.Product; product != "" {
			name += " (" + product + ")"
		}
		for _, basis := range p.Explanation.Bases {
			how := "**Measured** " + basis.Date
			if !basis.Measured {
				how = "**Reported** " + basis.Date + ": " + basis.Source
			}
			table += row(name, how, strings.Join(basis.Differences, "<br>"))
			name = ""
		}
		if unknown := p.Recording.Unknowns(); unknown != nil {
			table += row(name, "**Unknown**", quoted(unknown))
		}
	}
	return table
}

func factsTable() string {
	table := row("Fact", "Values", "Under `spec`", "Otherwise") + "|---|---|---|---|\n"
	for _, fact := range Table {
		values, spec := quoted(fact.Choices), fmt.Sprintf("`%#v`", fact.Spec)
		var others []string
		switch fact.Kind {
		case Switch:
			values, others = "Boolean", []string{fact.Say(fact.Spec == false)}
		case Number:
			values, others = "0 to "+grouped(fact.Max), []string{strings.Replace(fact.Say(999), "999", "N", 1)}
		case List:
			values, spec, others = "A list from "+values, "All", []string{strings.Replace(fact.Say(fact.Choices[1:]), fact.Choices[0], "X", 1) + ", if the list lacks X"}
		case Word:
			if fact.Choices == nil {
				others = []string{fact.Say("that")}
				break
			}
			for _, choice := range fact.Choices[1:] {
				others = append(others, "`"+choice+"`: "+fact.Say(choice))
			}
		}
		table += row("`"+fact.Name+"`", cmp.Or(values, "The end of a domain"), spec, strings.Join(others, ". "))
	}
	return table
}

func quoted(words []string) string {
	if len(words) == 0 {
		return ""
	}
	return "`" + strings.Join(words, "`, `") + "`"
}
