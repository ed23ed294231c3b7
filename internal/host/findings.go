package host

import (
	_ "embed" // for the table
	"strings"
	"sync"

	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/secret"
)

//go:embed findings.json
var causesJSON []byte

// A Finding is something wrong with a view. Its text may quote the server, so escape it for a terminal.
type Finding struct {
	ID       string `json:"id"`
	Severity string `json:"severity"` // "error" or "warning"
	Tool     string `json:"tool"`
	Host     string `json:"host"` // empty if it holds for every profile
	Title    string `json:"title"`
	Text     string `json:"text"`
	Remedy   string `json:"remedy"`
}

// Masked returns the finding as it may be printed or saved.
func (f Finding) Masked(secrets *secret.Set) Finding {
	f.Text, f.Remedy = secrets.Mask(f.Text), secrets.Mask(f.Remedy)
	return f
}

// causes is the table of findings, by the name of the cause. Their texts hold {placeholders}.
var causes = sync.OnceValue(func() map[string]Finding {
	table := map[string]Finding{}
	if err := jsonfile.Strict("findings.json", causesJSON, &table); err != nil {
		panic(err) // it is embedded
	}
	return table
})

// Raise fills in a cause from the table. The values "tool" and "host" also set those fields.
func Raise(cause string, values map[string]string) Finding {
	f, ok := causes()[cause]
	if !ok {
		panic("the table of findings has no " + cause)
	}
	var pairs []string
	for name, value := range values {
		pairs = append(pairs, "{"+name+"}", value)
	}
	fill := strings.NewReplacer(pairs...).Replace
	f.Tool, f.Host, f.Title, f.Text, f.Remedy = values["tool"], values["host"], fill(f.Title), fill(f.Text), fill(f.Remedy)
	return f
}
