// Package profile says how hosts behave: the table of facts, the file that records them, and the built-in files.
package profile

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
)

// A Profile is a recording that is ready to be played. In JSON it is the Profile of host/browser/common/api.ts.
type Profile struct {
	Name   string `json:"name"`
	Source string `json:"source"` // of all its facts
	Date   string `json:"date"`
	Facts
	Sandbox     []string    `json:"sandbox"` // the tokens of the view's sandbox attribute
	Explanation Explanation `json:"explanation"`
	Recording   Recording   `json:"-"`
}

// Facts has a field for each row of [Table], with the value that our host plays.
type Facts struct {
	Width         int      `json:"width"`
	FlexibleWidth bool     `json:"flexibleWidth"`
	HeightLimit   int      `json:"heightLimit"`
	FixedHeight   bool     `json:"fixedHeight"`
	MinHeight     int      `json:"minHeight"`
	BodyPadding   int      `json:"bodyPadding"`
	Modes         []string `json:"modes"`

	Advertises        []string `json:"advertises"`
	Sparse            bool     `json:"sparse"`
	ToolInfo          bool     `json:"toolInfo"`
	ContextChanges    bool     `json:"contextChanges"`
	StyleVariables    string   `json:"styleVariables"`
	EarlyPushes       bool     `json:"earlyPushes"`
	PartialInput      bool     `json:"partialInput"`
	DeclaresExtension bool     `json:"declaresExtension"`

	SameOrigin       bool     `json:"sameOrigin"`
	Forms            bool     `json:"forms"`
	Popups           bool     `json:"popups"`
	SandboxDownloads bool     `json:"sandboxDownloads"`
	PointerLock      bool     `json:"pointerLock"`
	Eval             bool     `json:"eval"`
	BlobWorkers      bool     `json:"blobWorkers"`
	Frames           bool     `json:"frames"`
	BaseURI          bool     `json:"baseUri"`
	Grants           []string `json:"grants"`

	ReadResources   bool   `json:"readResources"`
	Listings        bool   `json:"listings"`
	Logging         bool   `json:"logging"`
	Message         string `json:"message"`
	ModelContext    bool   `json:"modelContext"`
	Download        bool   `json:"download"`
	Sampling        bool   `json:"sampling"`
	ViewState       bool   `json:"viewState"`
	Links           string `json:"links"`
	TeardownRequest bool   `json:"teardownRequest"`

	CallMeta          bool   `json:"callMeta"`
	Progress          bool   `json:"progress"`
	ServerErrors      bool   `json:"serverErrors"`
	CancelsCalls      bool   `json:"cancelsCalls"`
	ToolCancelled     bool   `json:"toolCancelled"`
	Teardown          bool   `json:"teardown"`
	StructuredContent bool   `json:"structuredContent"`
	ResultMeta        bool   `json:"resultMeta"`
	Echoes            bool   `json:"echoes"`
	ResultLimit       int    `json:"resultLimit"`
	PageLimit         int    `json:"pageLimit"`
	DomainSuffix      string `json:"domainSuffix"`
	AllPages          bool   `json:"allPages"`
}

// Profile returns what our host plays for a valid recording.
func (r Recording) Profile() Profile {
	p := Profile{Name: r.Name, Source: r.sources(), Date: r.Date, Explanation: r.explain(), Recording: r}
	if err := json.Unmarshal(jsonfile.Encode(r.Played()), &p.Facts); err != nil {
		panic(err) // a test holds Facts to the table
	}
	p.Sandbox = p.sandbox()
	return p
}

// Played returns a value for every fact. One that is unknown is as the spec has it, but a feature and
// its advertisement follow each other if only one of them is known.
func (r Recording) Played() Values {
	played, known := Values{}, r.Known()
	for _, fact := range Table {
		played[fact.Name] = fact.Spec
		if value, ok := known[fact.Name]; ok {
			played[fact.Name] = value
		}
	}
	advertised, ok := known["advertises"].([]string)
	if !ok {
		played["advertises"] = slices.DeleteFunc(slices.Clone(advertisable), func(name string) bool { return played[name] == absent(name) })
		return played
	}
	for _, name := range advertisable {
		if known[name] == nil && !slices.Contains(advertised, name) {
			played[name] = absent(name)
		}
	}
	return played
}

// absent returns the value of a feature in a host that lacks it.
func absent(feature string) any {
	if fact, _ := FactNamed(feature); fact.Kind == Word {
		return "none"
	}
	return false
}

func (r Recording) sources() string {
	var sources []string
	if len(r.Measured) > 0 {
		sources = append(sources, strings.TrimSpace("Measured in "+cmp.Or(r.Host, r.Name)+" "+r.Version))
	}
	for _, report := range r.Reported {
		sources = append(sources, report.Source)
	}
	return strings.Join(sources, "; ")
}

func (f Facts) sandbox() []string {
	tokens := []string{"allow-scripts"}
	allow := func(allowed bool, more ...string) {
		if allowed {
			tokens = append(tokens, more...)
		}
	}
	allow(f.SameOrigin, "allow-same-origin")
	allow(f.Forms, "allow-forms")
	allow(f.Popups, "allow-popups", "allow-popups-to-escape-sandbox")
	allow(f.SandboxDownloads, "allow-downloads")
	allow(f.PointerLock, "allow-pointer-lock")
	return tokens
}
