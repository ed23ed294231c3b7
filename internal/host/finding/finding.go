// Package finding has the table of all that the host can find wrong. A new finding is a row in one of its
// files, the Go or TypeScript that sees its cause, and a case.
package finding

import (
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/secret"
)

// A Cause names a row of the table. Users go by the ID, which several causes share.
type Cause string

// A Severity says whether a finding is certain, or only likely.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Allowed Severity = "allowed" // the user expects it, so it fails nothing
)

// A Finding is something wrong with a view. Its text may quote the server, so escape it for a terminal.
type Finding struct {
	Cause    Cause    `json:"cause"`
	ID       string   `json:"id"`
	Severity Severity `json:"severity"`
	Tool     string   `json:"tool"`
	Host     string   `json:"host"` // empty if it holds for every profile
	Title    string   `json:"title"`
	Text     string   `json:"text"`
	Remedy   string   `json:"remedy"`
}

// Values fill in the {placeholders} of a row. "tool" and "host" also set those fields.
type Values = map[string]string

// Table has each cause's finding, with its placeholders.
var Table = map[Cause]Finding{}

// With returns the cause's finding.
func (c Cause) With(values Values) Finding {
	var pairs []string
	for name, value := range values {
		pairs = append(pairs, "{"+name+"}", value)
	}
	fill, f := strings.NewReplacer(pairs...).Replace, Table[c]
	f.Tool, f.Host, f.Title, f.Text, f.Remedy = values["tool"], values["host"], fill(f.Title), fill(f.Text), fill(f.Remedy)
	return f
}

// Masked returns the finding as it may be printed or saved.
func (f Finding) Masked(secrets *secret.Set) Finding {
	f.Text, f.Remedy = secrets.Mask(f.Text), secrets.Mask(f.Remedy)
	return f
}

// A kind holds what rows have in common.
type kind struct{ id, title string }

func (k kind) titled(title string) kind { return kind{k.id, title} }

func (k kind) error(cause Cause, text, remedy string) Cause { return k.row(cause, Error, text, remedy) }

func (k kind) warning(cause Cause, text, remedy string) Cause {
	return k.row(cause, Warning, text, remedy)
}

func (k kind) row(cause Cause, severity Severity, text, remedy string) Cause {
	Table[cause] = Finding{Cause: cause, ID: k.id, Severity: severity, Title: k.title, Text: text, Remedy: remedy}
	return cause
}
