package view

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// SynapseUI declares a view: one HTML page that a host shows for a tool's result. Set its
// fields before the first use, and do not copy it afterwards. It renders its page once, and any
// number of servers and goroutines may share it.
type SynapseUI struct {
	// URI names the resource, as in "ui://forecast/view.html".
	URI string
	// Name is the resource's name in listings. The default is the URI without its scheme.
	Name string
	// Description says in listings what the view shows.
	Description string
	// HTML is the page. The client is inlined at the start of its head.
	HTML string
	// Meta tells the host how to sandbox and show the page. Leave its domain unset, since
	// hosts want different values there: see ClaudeServerURL and ChatGPTDomain.
	Meta ResourceMeta
	// ClaudeServerURL is the server's URL, exactly as users enter it in Claude. If set, the view
	// gets the domain that Claude derives from it, and so a fixed origin there.
	ClaudeServerURL string
	// ChatGPTDomain is an https origin of yours, which ChatGPT's directory asks of a view. If set,
	// it goes under ChatGPT's own key in _meta, and so do the CSP and the description.
	ChatGPTDomain string
	// ExtraMeta holds other keys of the resource's _meta. They replace ChatGPTDomain's.
	ExtraMeta map[string]any
	// Script is the client to inline: [SynapseUIScript], which is the default, [SynapseScript] or
	// [NoScript].
	Script string
	// Data is baked into the page as JSON, at /*__SYNAPSE_DATA__*/.
	Data any
	// Versioned puts a hash of the content in the URI, for hosts that cache HTML by URI. The
	// plain URI and those with earlier hashes still serve the current page.
	Versioned bool
	// NoMirror leaves its tools' results alone. By default, structured content is also sent as
	// JSON text, for hosts that strip it.
	NoMirror bool

	bound   sync.Map    // the names of its tools
	builtIn builtInPage // nil for a page of the user's own

	once     sync.Once // builds the two fields below
	resource UIResource
	err      error
}

// A builtInPage is a page that comes with this package, such as the data view's.
type builtInPage interface {
	// check says what is wrong with the page, or with baking data into it.
	check(data any) error
	// noteTool learns of a tool, in its SDK's own type, that is bound to the view.
	noteTool(tool any)
	// resultMeta returns own, or a copy with what the page needs in the _meta of that tool's result.
	resultMeta(tool string, own map[string]any) map[string]any
}

// A UIResource is a view as an MCP resource, in terms of no SDK.
type UIResource struct {
	URI         string // with its hash, if the view is versioned
	Name        string
	Description string
	MIMEType    string
	Text        string
	// Meta is the _meta of both the listing and the contents, since hosts differ in which they read.
	Meta map[string]any
	// URITemplates match the URI without a hash and under any other, if the view is versioned.
	// They match other URIs too, so their handler must ask [SynapseUI.Serves].
	URITemplates []string
}

// Resource checks the declaration and builds its resource. Only the first call does the work.
func (ui *SynapseUI) Resource() (UIResource, error) {
	ui.once.Do(func() { ui.resource, ui.err = ui.build() })
	r := ui.resource
	r.Meta, r.URITemplates = maps.Clone(r.Meta), slices.Clone(r.URITemplates)
	return r, ui.err
}

func (ui *SynapseUI) build() (UIResource, error) {
	text, htmlErr := ui.Render(ui.Data)
	meta, metaErr := ui.resourceMeta()
	encodedMeta, encodeErr := json.Marshal(meta)
	if err := errors.Join(ui.checkURI(), ui.checkDeclaredCSP(), htmlErr, metaErr, encodeErr); err != nil {
		return UIResource{}, fmt.Errorf("view %q: %w", ui.URI, err)
	}
	r := UIResource{URI: ui.URI, Name: ui.Name, Description: ui.Description, MIMEType: MIMEType, Text: text, Meta: meta}
	if r.Name == "" {
		r.Name = strings.TrimPrefix(ui.URI, "ui://")
	}
	if ui.Versioned {
		sum := sha256.Sum256(append(encodedMeta, text...))
		stem, rest := splitForHash(ui.URI)
		r.URI = fmt.Sprintf("%s.%x%s", stem, sum[:hashDigits/2], rest)
		r.URITemplates = []string{ui.URI, stem + ".{hash}" + rest}
	}
	return r, nil
}

// resourceMeta returns the _meta of the view's resource.
func (ui *SynapseUI) resourceMeta() (map[string]any, error) {
	if _, taken := ui.ExtraMeta[settingsKey]; taken {
		return nil, fmt.Errorf("the key %q of ExtraMeta belongs to Meta: set that field instead", settingsKey)
	}
	meta := map[string]any{settingsKey: ui.Meta}
	var claudeErr, chatGPTErr error
	if ui.ClaudeServerURL != "" {
		meta[settingsKey], claudeErr = ui.claudeSettings()
	}
	if ui.ChatGPTDomain != "" {
		chatGPTErr = ui.addChatGPTKeys(meta)
	}
	maps.Copy(meta, ui.ExtraMeta)
	return meta, errors.Join(claudeErr, chatGPTErr)
}

// UISupport says whether an MCP client shows views.
type UISupport string

// A stateless server may never see the client's capabilities, so support can be unknown.
const (
	UISupportUnknown UISupport = "unknown"
	UISupportYes     UISupport = "yes"
	UISupportNo      UISupport = "no"
)

// UISupportOf reads the extensions among the capabilities that a client did declare.
func UISupportOf(extensions map[string]any) UISupport {
	if acceptsViews(extensions[ExtensionID]) {
		return UISupportYes
	}
	return UISupportNo
}
