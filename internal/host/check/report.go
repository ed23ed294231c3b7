package check

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/secret"
)

// A Report holds each finding once for a tool and a host.
type Report struct {
	Findings []finding.Finding
	Views    int
	Mounts   int
	// Unfed names the tools whose views were mounted only with no result.
	Unfed []string
	// Unchecked lists what a directory asks for beyond what was checked.
	Unchecked []string

	secrets *secret.Set
}

func (r *Report) add(findings ...finding.Finding) {
	for _, f := range findings {
		if f = f.Masked(r.secrets); !slices.Contains(r.Findings, f) {
			r.Findings = append(r.Findings, f)
		}
	}
}

func (r *Report) addMounts(subjects []*subject) {
	for _, s := range subjects {
		if s.args == nil && canOpen(s.tool) && s.mounts[0].done && !s.mounts[0].hung {
			r.Unfed = append(r.Unfed, s.tool.Name)
		}
		for i, m := range s.mounts {
			if m.done {
				r.Mounts++
			}
			for _, f := range m.findings {
				sameID := func(other finding.Finding) bool { return other.ID == f.ID }
				if m.dark && s.mounts[i-1].done && f.Cause != finding.ServerSilent && !slices.ContainsFunc(s.mounts[i-1].findings, sameID) {
					f.Text += "\nThis was seen in the dark theme only."
				}
				r.add(f)
			}
		}
	}
}

// A group is one finding, with every tool and host that it holds for.
type group struct {
	finding.Finding
	tools, hosts []string
}

// groups joins the findings that differ only in their host, and then those that differ only in their tool.
func (r *Report) groups() (joined []*group) {
	var byTool []*group
	for _, f := range r.Findings {
		name := f.Host
		f.Host = ""
		i := slices.IndexFunc(byTool, func(g *group) bool { return g.Finding == f })
		if i < 0 {
			i, byTool = len(byTool), append(byTool, &group{Finding: f, tools: []string{f.Tool}})
		}
		byTool[i].hosts = append(byTool[i].hosts, name)
	}
	for _, g := range byTool {
		g.Tool = ""
		i := slices.IndexFunc(joined, func(other *group) bool { return other.Finding == g.Finding && slices.Equal(other.hosts, g.hosts) })
		if i < 0 {
			joined = append(joined, g)
		} else {
			joined[i].tools = append(joined[i].tools, g.tools...)
		}
	}
	return joined
}

// Count says how many errors and warnings [Report.Text] shows.
func (r *Report) Count() (errors, warnings int) {
	for _, g := range r.groups() {
		if isError(g.Finding) {
			errors++
		} else if g.Severity == finding.Warning {
			warnings++
		}
	}
	return errors, warnings
}

// Text is for a terminal. Only a finding's heading starts at the margin, so a server's text cannot forge one.
func (r *Report) Text() string {
	var b strings.Builder
	for _, g := range r.groups() {
		heading := string(g.Severity) + " " + g.ID
		if tools := strings.Join(g.tools, ", "); tools != "" {
			heading += ": " + tools
		}
		if hosts := strings.Join(g.hosts, ", "); hosts != "" {
			heading += " (" + hosts + ")"
		}
		fmt.Fprintf(&b, "%s\n%s\n", problem.Escape(heading), escapeLines("    ", g.Text+"\n"+g.Remedy))
	}
	if r.Unchecked != nil {
		b.WriteString("Only the directory's own review decides. This did not check:\n")
		for _, text := range r.Unchecked {
			b.WriteString("  - " + problem.Escape(text) + "\n")
		}
	}
	return b.String()
}

// JSON is for programs.
func (r *Report) JSON() string {
	type entry struct {
		ID       string           `json:"id"`
		Severity finding.Severity `json:"severity"`
		Tool     string           `json:"tool"`
		Host     string           `json:"host"`
		Text     string           `json:"text"`
		Remedy   string           `json:"remedy"`
		Cause    finding.Cause    `json:"cause"`
	}
	findings := []entry{}
	for _, f := range r.Findings {
		findings = append(findings, entry{f.ID, f.Severity, f.Tool, f.Host, f.Text, f.Remedy, f.Cause})
	}
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	whole := map[string]any{"findings": findings}
	if r.Unchecked != nil {
		whole["unchecked"] = r.Unchecked
	}
	_ = encoder.Encode(whole) // strings always encode
	return escapeLines("", b.String())
}

func escapeLines(indent, text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		b.WriteString(indent + problem.Escape(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")) + "\n")
	}
	return b.String()
}
