// Package submission holds the rules of the hosts' directories that a program can check.
package submission

import (
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/host"
	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// A Directory is a host's list of servers, with its rules for getting in.
type Directory struct {
	Name  string // also that of the profile under which its views are measured
	Title string

	endpoint     []rule[*url.URL]
	tools        []rule[wire.Tool]
	views        []rule[view]
	measurements []rule[Measurement]
	unchecked    []string // the rules that only a person can check
}

// A source is where a rule stands.
type source struct {
	place  string
	date   string // on which we recorded it
	quoted bool   // we read it only in a third party's quotation
}

func (s source) String() string {
	text := s.place + ", recorded " + s.date
	if s.quoted {
		text += ", and read only in a third party's quotation"
	}
	return text
}

// A rule is about one kind of subject.
type rule[T any] struct {
	text, remedy string
	source       source
	likely       bool           // a fault is a sign that the rule is broken, and no proof
	fault        func(T) string // a sentence, or "" if the subject keeps the rule
}

// A view is a resource, with the spec's names for its keys.
type view struct {
	host.Declared
	names wire.Policy
}

var directories = []*Directory{claude, chatGPT}

// Names lists the directories.
func Names() (names []string) {
	for _, d := range directories {
		names = append(names, d.Name)
	}
	return names
}

// Named returns a directory, or an error that lists them all.
func Named(name string) (*Directory, error) {
	if i := slices.Index(Names(), name); i >= 0 {
		return directories[i], nil
	}
	return nil, problem.Problem{
		Text:   fmt.Sprintf("there is no directory %q", name),
		Remedy: "--submission takes " + strings.Join(Names(), " or ") + ".",
	}
}

// Declarations checks what needs no browser. serverURL is empty for a command.
func (d *Directory) Declarations(
	names wire.Policy, serverURL string, tools []wire.Tool, views []host.Declared,
) (findings []finding.Finding) {
	if endpoint := deployed(serverURL); endpoint != nil {
		findings = apply(d, d.endpoint, "", endpoint)
	}
	for _, tool := range tools {
		findings = append(findings, apply(d, d.tools, tool.Name, tool)...)
	}
	for _, declared := range views {
		findings = append(findings, apply(d, d.views, declared.Tool.Name, view{declared, names})...)
	}
	return findings
}

// Measures reports whether any rule is about a rendered view.
func (d *Directory) Measures() bool { return d.measurements != nil }

// Rendered checks a tool's view as it was mounted.
func (d *Directory) Rendered(tool string, measurement Measurement) []finding.Finding {
	return apply(d, d.measurements, tool, measurement)
}

// Unchecked lists what is left to a person.
func (d *Directory) Unchecked(serverURL string) []string {
	if deployed(serverURL) == nil {
		return append([]string{"The deployed server's URL, since this one runs locally. Check again with --url."}, d.unchecked...)
	}
	return slices.Clone(d.unchecked)
}

// deployed returns nil for a command or a server on this machine, which is not the one that will be submitted.
func deployed(serverURL string) *url.URL {
	u, err := url.Parse(serverURL)
	if err != nil || u.Host == "" {
		return nil
	}
	name, ip := strings.ToLower(u.Hostname()), net.ParseIP(u.Hostname())
	if strings.HasSuffix("."+name, ".localhost") || ip.IsLoopback() || ip.IsUnspecified() {
		return nil
	}
	return u
}

func apply[T any](d *Directory, rules []rule[T], tool string, subject T) (findings []finding.Finding) {
	for _, r := range rules {
		fault := r.fault(subject)
		if fault == "" {
			continue
		}
		cause := finding.RuleBroken
		if r.likely {
			cause = finding.RuleLikelyBroken
		}
		findings = append(findings, cause.With(finding.Values{
			"tool": tool, "fault": fault, "directory": d.Title, "rule": r.text, "source": r.source.String(), "remedy": r.remedy,
		}))
	}
	return findings
}

// when gives a fault that holds under a condition.
func when(broken bool, format string, args ...any) string {
	if !broken {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

func isBlank(value any) bool {
	text, _ := value.(string)
	return strings.TrimSpace(text) == ""
}

func annotation(tool wire.Tool, key string) any {
	return wire.Member(tool.Definition, "annotations", key)
}

func lacksDescription(tool wire.Tool) string {
	return when(isBlank(tool.Description), "The tool has no description.")
}

func notHTTPS(u *url.URL) string { return when(u.Scheme != "https", "The server's URL is not https.") }
