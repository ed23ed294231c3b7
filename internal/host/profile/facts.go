package profile

import "slices"

// A Kind is the type of a fact's value.
type Kind int

// In [Values], these are a bool, an int, a string and a []string.
const (
	Switch Kind = iota
	Number
	Word
	List
)

// A Fact is one thing in which hosts differ.
type Fact struct {
	Name    string
	Group   Group
	Kind    Kind
	Max     int      // of a Number, which is never negative
	Choices []string // of a Word, or of a List's members. A Word with none is the end of a domain
	Spec    any      // the value in a host that follows the spec and has all of it
	About   string   // a few words that name it

	say func(value any) string
}

// Say returns a sentence about a host in which the fact has this value, of the type that [Values] hold.
func (f Fact) Say(value any) string { return f.say(value) }

// A Group is the part of a host that a fact is about.
type Group string

// The groups.
const (
	Container Group = "container"
	Handshake Group = "handshake"
	Sandbox   Group = "sandbox"
	Requests  Group = "requests"
	Calls     Group = "calls"
)

// A Key reads one fact of a profile.
type Key[T any] string

// In returns the value that our host plays.
func (k Key[T]) In(p Profile) T {
	value, _ := p.Facts[string(k)].(T)
	return value
}

const (
	maxPixels = 100_000
	maxLength = 1 << 30
)

// Advertisable holds the facts that a handshake can announce.
var Advertisable = []string{"message", "modelContext", "download", "sampling", "viewState", "logging", "readResources"}

// Table has every fact, in the order below.
var Table []Fact

// The facts. A stored profile names them, so none may be renamed, removed or narrowed.
var (
	Width = Container.number("width", "the width", maxPixels,
		"Limits an inline view to %s px of width", "Has no limit on width")
	FlexibleWidth = Container.toggle("flexibleWidth", "whether the width is fixed", true,
		"Gives the width as a maximum", "Gives the width as fixed, not as a maximum")
	HeightLimit = Container.number("heightLimit", "the height limit", maxPixels,
		"Limits an inline view to %s px of height", "Has no limit on height")
	FixedHeight = Container.toggle("fixedHeight", "whether the height is fixed", false,
		"Keeps a view at its height limit, whatever size it reports", "Follows the height that the view reports")
	MinHeight = Container.number("minHeight", "the least height", maxPixels,
		"Makes a view at least %s px high", "Has no least height")
	BodyPadding = Container.number("bodyPadding", "added padding", maxPixels,
		"Pads the page's body by %s px at each side", "Adds no padding to the page")
	Modes = Container.list("modes", "display modes", []string{"inline", "fullscreen", "pip"},
		"Has every display mode", "Has no %s mode")

	Advertises = Handshake.list("advertises", "what it advertises", Advertisable,
		"Advertises every feature", "Does not advertise %s")
	Sparse = Handshake.toggle("sparse", "an empty handshake", false,
		"Answers the handshake with no capabilities and an empty context", "Gives its capabilities and context in the handshake")
	ToolInfo = Handshake.toggle("toolInfo", "tool info", true,
		"Says which tool opened the view", "Does not say which tool opened the view")
	ContextChanges = Handshake.toggle("contextChanges", "context changes", true,
		"Tells the view when the theme or the size changes", "Does not tell the view when the theme or the size changes")
	StyleVariables = Handshake.word("styleVariables", "style variables",
		choice{"colors", "Sends style variables with plain values"},
		choice{"references", "Sends style variables that refer to its own, some of which resolve to nothing"},
		choice{"none", "Sends no style variables"})
	EarlyPushes = Handshake.toggle("earlyPushes", "early pushes", false,
		"May push the input and the result before the view is initialized", "Pushes nothing until the view is initialized")
	PartialInput      = Handshake.toggle("partialInput", "partial input", true, "Sends partial input", "Sends no partial input")
	DeclaresExtension = Handshake.toggle("declaresExtension", "declaring the extension", true,
		"Declares the extension to the server", "Does not declare the extension to the server")

	SameOrigin = Sandbox.toggle("sameOrigin", "storage", true,
		"Gives the view an origin, so storage works", "Gives the view an opaque origin, so storage and cookies throw")
	Forms            = Sandbox.allowance("forms", "form submission", true)
	Popups           = Sandbox.allowance("popups", "popups", false)
	SandboxDownloads = Sandbox.allowance("sandboxDownloads", "downloads from the page itself", false)
	PointerLock      = Sandbox.allowance("pointerLock", "pointer lock", false)
	Eval             = Sandbox.allowance("eval", "eval", false)
	BlobWorkers      = Sandbox.allowance("blobWorkers", "blob workers", false)
	Frames           = Sandbox.toggle("frames", "nested frames", true,
		"Allows the frames that a view declares", "Blocks nested frames, even if they are declared")
	BaseURI = Sandbox.toggle("baseUri", "base URIs", true,
		"Allows the base URIs that a view declares", "Blocks other base URIs, even if they are declared")
	Grants = Sandbox.list("grants", "permissions", []string{"camera", "microphone", "geolocation", "clipboard-write"},
		"Grants every permission", "Does not grant %s")

	ReadResources = Requests.toggle("readResources", "reading resources", true,
		"Lets a view read resources", "Refuses to read resources")
	Listings = Requests.toggle("listings", "listings", true,
		"Lets a view list tools, resources and prompts", "Refuses to list tools, resources and prompts")
	Logging = Requests.toggle("logging", "logging", true, "Takes a view's log", "Drops a view's log")
	Message = Requests.word("message", "messages",
		choice{"sends", "Sends a view's message to the chat"},
		choice{"fills", "Only puts a view's message in the input box"},
		choice{"none", "Refuses messages to the chat"})
	ModelContext = Requests.toggle("modelContext", "model context", true, "Takes model context", "Refuses model context")
	Download     = Requests.toggle("download", "downloads", true,
		"Takes a request to download a file", "Refuses a request to download a file")
	Sampling        = Requests.toggle("sampling", "sampling", true, "Answers sampling requests", "Refuses sampling")
	ViewState       = Requests.toggle("viewState", "view state", true, "Keeps view state", "Keeps no view state")
	Links           = Requests.word("links", "links", choice{"any", "Opens any link"}, choice{"web", "Opens only http and https links"})
	TeardownRequest = Requests.toggle("teardownRequest", "a request to be closed", true,
		"Hears a view's request to be closed", "Ignores a view's request to be closed")

	CallMeta     = Calls.toggle("callMeta", "a call's _meta", true, "Passes a call's _meta to the server", "Drops a call's _meta")
	Progress     = Calls.toggle("progress", "progress", true, "Passes on the progress of a view's call", "Passes on no progress")
	ServerErrors = Calls.toggle("serverErrors", "the server's errors", true,
		"Keeps the code and data of the server's errors", "Turns every error of the server into -32000")
	CancelsCalls = Calls.toggle("cancelsCalls", "cancelling a call", true,
		"Tells the server when a view cancels a call", "Does not tell the server when a view cancels a call")
	ToolCancelled = Calls.toggle("toolCancelled", "notice of cancellation", true,
		"Tells the view when its tool is cancelled", "Does not tell the view when its tool is cancelled")
	Teardown = Calls.toggle("teardown", "notice of teardown", true,
		"Warns a view before removing it", "Removes a view with no warning")
	StructuredContent = Calls.toggle("structuredContent", "structured content", true,
		"Keeps a result's structured content", "Drops a result's structured content")
	ResultMeta = Calls.toggle("resultMeta", "a result's _meta", true, "Keeps a result's _meta", "Drops a result's _meta")
	Echoes     = Calls.toggle("echoes", "echoes", false,
		"Also pushes the input and the result of the view's own calls", "Does not echo the view's own calls")
	ResultLimit = Calls.number("resultLimit", "a limit on results", maxLength,
		"Replaces a result of over %s characters with a pointer to a file", "Has no limit on results")
	PageLimit = Calls.number("pageLimit", "a limit on pages", maxLength,
		"Refuses a page of over %s bytes", "Has no limit on pages")
	DomainSuffix = Calls.suffix("domainSuffix", "a rule for domains",
		"Takes only a domain that is a hash of the server's URL followed by %s", "Takes any domain")
	AllPages = Calls.toggle("allPages", "paged listings", true,
		"Reads every page of a listing", "Reads only the first page of a listing")
)

// FactNamed returns a row of the table.
func FactNamed(name string) (Fact, bool) {
	i := slices.IndexFunc(Table, func(f Fact) bool { return f.Name == name })
	if i < 0 {
		return Fact{}, false
	}
	return Table[i], true
}
