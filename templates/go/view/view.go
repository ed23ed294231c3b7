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
	views   toolPages   // nil unless Views made it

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
	resultMeta(tool string, own map[string]any, structured any) map[string]any
	// withDefaults adds to a resource's settings what the page declares, unless the user has set that.
	withDefaults(own ResourceMeta) ResourceMeta
}

// toolPages stand in for a view's HTML, with a page for each of several tools. One is rendered only when it is read.
type toolPages interface {
	tools() []string
	has(tool string) bool
	// page returns the HTML for one of the tools, or with "" that of the view's own URI.
	page(tool string) string
	// version changes whenever a page does.
	version() string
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
	r, err := ui.declared()
	if err == nil {
		r.Text, err = ui.text("")
	}
	return r, err
}

// declared is Resource, but may lack the text.
func (ui *SynapseUI) declared() (UIResource, error) {
	ui.once.Do(func() { ui.resource, ui.err = ui.build() })
	r := ui.resource
	r.Meta, r.URITemplates = maps.Clone(r.Meta), slices.Clone(r.URITemplates)
	return r, ui.err
}

// text returns a tool's page, once the declaration has passed.
func (ui *SynapseUI) text(tool string) (string, error) {
	if ui.views != nil {
		return ui.render(ui.views.page(tool), nil)
	}
	return ui.resource.Text, nil
}

// resources returns what a server lists, by the tool whose page each is. The view's own is under "".
// Hosts may read the CSP from the listing, so every page is in it.
func (ui *SynapseUI) resources() (map[string]UIResource, error) {
	own, err := ui.declared()
	if err != nil {
		return nil, err
	}
	all := map[string]UIResource{"": own}
	if ui.views != nil {
		for _, tool := range ui.views.tools() {
			r := own
			r.URI, r.Name, r.Meta = withToolQuery(own.URI, tool), own.Name+" for "+tool, maps.Clone(own.Meta)
			all[tool] = r
		}
	}
	return all, nil
}

func (ui *SynapseUI) build() (UIResource, error) {
	var text, version string
	var htmlErr error
	if ui.views == nil {
		text, htmlErr = ui.Render(ui.Data)
		version = text
	} else {
		version, htmlErr = ui.views.version()+ui.Script, ui.builtIn.check(ui.Data)
	}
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
		sum := sha256.Sum256(append(encodedMeta, version...))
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
	settings := ui.Meta
	if ui.builtIn != nil {
		settings = ui.builtIn.withDefaults(settings)
	}
	meta := map[string]any{settingsKey: settings}
	var claudeErr, chatGPTErr error
	if ui.ClaudeServerURL != "" {
		meta[settingsKey], claudeErr = ui.claudeSettings(settings)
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
