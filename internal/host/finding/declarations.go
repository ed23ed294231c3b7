package finding

var (
	noView     = kind{"no-view", "No view"}
	badMeta    = kind{"bad-meta", "Bad metadata"}
	badTool    = kind{"bad-tool", "Bad tool"}
	noResource = kind{"no-resource", "No resource"}
	wrongMIME  = kind{"wrong-mime", "Wrong MIME type"}
	badCSP     = kind{"bad-csp", "Bad CSP"}
	submission = kind{"submission", "Directory rule"}
)

// The causes in what a server declares.
var (
	ServerWithoutViews = noView.error("server-without-views",
		"No tool of this server names a view.",
		"Set {link} on a tool to the URI of its view. In Go, SynapseUI.ToolMeta gives the whole _meta.")
	ToolWithoutView = noView.error("tool-without-view",
		"The tool {tool} names no view.",
		"Set {link} on the tool to the URI of its view.")
	UndeclaredHidden = noView.warning("undeclared-hidden",
		"The server withholds this view from a client that does not declare the extension {extension}. "+
			"A host is reported to show views without declaring it.",
		"List the tool with its view, and serve the view, to every client. One that shows no views ignores them.")
	UndeclaredRefused = noView.warning("undeclared-refused",
		"The server gave no tools to a client that does not declare the extension {extension}: {error}",
		"Serve every client. A host is reported to show views without declaring the extension.")
	EntrypointWithoutView = noView.warning("entrypoint-without-view",
		"The tool {tool} has an entrypoint, but no view for it to open.",
		"Set {link} on the tool, or remove {path}.")

	URIScheme = badMeta.error("uri-scheme",
		"The URI of the view, {uri}, does not start with {scheme}.",
		"Register the view under a URI such as {scheme}my-server/view.html, and name that in {link}.")
	FlatKeyOnly = badMeta.titled("Deprecated metadata").warning("flat-key-only",
		"The tool names its view only in {flat}, which is deprecated.",
		"Set {link} too.")
	FlatKeyDiffers = badMeta.warning("flat-key-differs",
		"{link} is {uri}, but {flat} is {other}, so hosts will disagree on the view.",
		"Give both keys the same URI.")
	VisibleToNobody = badMeta.warning("visible-to-nobody",
		"{path} is empty, so neither the model nor a view can call the tool.",
		"List who may call it, or leave the key out to allow both.")
	MetaInvalid = badMeta.error("meta-invalid",
		"{path} on the {owner} does not fit the spec. {fault}",
		"Correct it, or leave it out. A host may ignore all of the metadata for one bad value.")
	MetaMisspelled = badMeta.error("meta-misspelled",
		"Hosts ignore {path} on the {owner}.",
		"Spell the key {meant}.")
	MetaUnknown = badMeta.titled("Unknown metadata").warning("meta-unknown",
		"The spec has no {path} on a {owner}, so hosts may ignore it.",
		"The keys there are {known}. A vendor's key goes directly in _meta.")
	MetaForbidden = badMeta.titled("Misplaced metadata").error("meta-forbidden",
		"{path} is on the {owner}, where the spec forbids it and hosts do not read it.",
		"Move it to {right}.")
	MetaMisplaced = badMeta.titled("Misplaced metadata").warning("meta-misplaced",
		"{path} is on the {owner}, where hosts do not read it.",
		"Move it to {right}.")
	ModeNotOffered = badMeta.error("mode-not-offered",
		"{path} is {mode}, which {modes} does not list.",
		"Add it to that list, or prefer a mode that is there.")
	DomainNotHashed = badMeta.error("domain-not-hashed",
		"{path} is {got}, and {host} refuses a view unless that is a hash of the server's URL followed by {suffix}.\nThe "+
			"profile's sources, as of {date}: {source}.",
		"Leave it out, or set the view's ClaudeServerURL in Go. "+
			`The origin that ChatGPT wants goes in ChatGPTDomain, which is _meta["openai/widgetDomain"].`)
	DomainOfOtherURL = badMeta.warning("domain-of-other-url",
		"{path} is {got}, but for the URL that was checked {host} takes only {want}.\nThe profile's sources, as of {date}: {source}.",
		"Hash the URL exactly as users enter it, with its path and any final slash. In Go, that is the view's ClaudeServerURL.")

	DefinitionInvalid = badTool.error("definition-invalid",
		"The official clients refuse the whole list of tools, because of {path} in this one. {fault}",
		`Correct it. An inputSchema needs "type": "object", even with no arguments. `+
			"In Go, a nil slice or map is written as null, so make it empty or add omitempty.")
	PropertyNotObject = badTool.warning("property-not-object",
		"{path} is {got}, so version 1 of the official TypeScript SDK refuses the whole list of tools.",
		"Write {} for a property that takes any value. "+
			"In Go, a field of type any gives true: use a concrete type, or give that property's schema a description.")
	OutputSchemaNotObject = badTool.warning("output-schema-not-object",
		"The type of the outputSchema is {got}, and version 1 of the official TypeScript SDK refuses the whole list of tools "+
			`unless it is "object".`,
		"Return an object. In Go, make a slice or a scalar the field of a struct.")
	OutputSchemaInvalid = badTool.warning("output-schema-invalid",
		"{path} is not valid JSON Schema: {fault}. A client may refuse the tool, and its results were not checked.",
		"Correct it. In Go, a nil slice or map is written as null, so make it empty or add omitempty.")
	OutputSchemaDialect = badTool.warning("output-schema-dialect",
		"The outputSchema has the $schema {dialect}, so version 2 of the official TypeScript client refuses to call the tool.",
		"Write it in JSON Schema 2020-12, and leave $schema out.")
	OutputSchemaUnresolved = badTool.error("output-schema-unresolved",
		"The official clients cannot use the outputSchema, so they refuse the tool: {fault}.",
		"Make each $ref point to a schema under $defs in the same outputSchema.")
	OutputSchemaPattern = badTool.error("output-schema-pattern",
		"The outputSchema has the pattern {pattern}. JavaScript does not allow {part} there, so the official clients refuse the tool.",
		"Write it for JavaScript's RegExp with the flag u. "+
			"That lacks Go's (?i), (?P<name>), \\A and \\z, and allows no needless backslash.")

	ResourceUnreadable = noResource.error("resource-unreadable",
		"The server did not give the view {uri}: {error}",
		"Register a resource with exactly this URI, or correct {link} on the tool.")
	ResourceWithheld = noResource.titled("The view could not be fetched").error("resource-withheld",
		"The request for the view {uri} did not go through: {error}",
		"The view itself may be sound. Look at the credentials, the server's limits, and the log of the server and of any proxy "+
			"before it.")
	ResourceSilent = noResource.error("resource-silent",
		"The server did not answer within {timeout} when asked for the view {uri}.",
		"See what the resource's handler is waiting for. If it is only slow, allow a longer timeout.")
	ResourceWithoutContents = noResource.error("resource-without-contents",
		"The server's answer for the view {uri} has no contents.",
		"Return one item in contents, with the URI, the MIME type, and the HTML as its text.")
	ResourceEmpty = noResource.error("resource-empty",
		"The view {uri} has no HTML in its text or its blob.",
		"Return the HTML as a string in text, or as base64 in blob. If the page is built, build it before the server.")
	ResourceBadBlob = noResource.error("resource-bad-blob",
		"The blob of the view {uri} is not base64.",
		"Encode it as standard base64, or return the HTML in text.")
	ResourceOtherURI = noResource.titled("Another resource").warning("resource-other-uri",
		"The server was asked for the view {uri}, and its answer has the URI {other}.",
		"Return the URI that was asked for. A host may look for it among the contents.")
	ViewUnread = noResource.titled("The view was not served").error("view-unread",
		"The server has not given the view of {tool} in {seconds} seconds.",
		"See what the resource's handler is waiting for.")
	ViewRefused = noResource.titled("The view was not served").error("view-refused",
		"The view of {tool} could not be read: {error}",
		"See why the server stopped.")

	MIMEWrong = wrongMIME.error("mime-wrong",
		"The MIME type of the view {uri} is {got}.",
		"Set it to exactly {want} in the contents that the resource returns.")
	MIMEListed = wrongMIME.warning("mime-listed",
		"The list of resources gives the MIME type of the view {uri} as {got}.",
		"Set it to {want} where the resource is registered too.")
	NotHTML = wrongMIME.titled("Not HTML").error("not-html",
		"The view {uri} is not an HTML document. It starts with {start}.",
		"Return the page itself, and not its path, its URL or an encoding of it.")
	NotUTF8 = wrongMIME.titled("Not UTF-8").warning("not-utf8",
		"The blob of the view {uri} is not UTF-8, so some of its characters will be lost.",
		"Save the page as UTF-8.")
	NoDoctype = wrongMIME.titled("Not an HTML5 document").warning("no-doctype",
		"The view {uri} does not start with the doctype of HTML5, which the spec requires. A host may lay it out in quirks mode.",
		"Start the page with <!doctype html>.")

	CSPInvalid = badCSP.error("csp-invalid",
		"{path} on the {owner} does not fit the spec. {fault}",
		"Give each key of the CSP a list of origins, or leave the key out.")
	CSPMisspelled = badCSP.error("csp-misspelled",
		"Hosts ignore {path} on the {owner}, so the view cannot reach what it lists.",
		"Spell the key {meant}.")
	CSPUnknown = badCSP.warning("csp-unknown",
		"The spec has no {path}, so hosts may ignore what it lists.",
		"The keys there are {known}.")
	CSPEntry = badCSP.error("csp-entry",
		"{entry} in the CSP's {key} {fault}.",
		"Correct the entry or remove it. It is left out of the view's policy.")
	CSPEntryIgnored = badCSP.warning("csp-entry-ignored",
		"{entry} in the CSP's {key} {fault}.",
		"Correct the entry or remove it. It is left out of the view's policy.")
	CSPNoScheme = badCSP.warning("csp-no-scheme",
		"{entry} in the CSP's {key} has no scheme. The spec asks for origins, so a host may drop it.",
		"Start it with https://, or with wss:// for a WebSocket.")
	CSPDiffers = badCSP.titled("Two CSPs").warning("csp-differs",
		"The list of resources declares another CSP for the view {uri} than its contents do. "+
			"The contents apply here, but some hosts read the list.",
		"Declare the same {path} in both places.")
	PageTooLarge = kind{"page-too-large", "Page too large"}.warning("page-too-large",
		"The view {uri} has {size} bytes, and {host} is reported to refuse a page of over {limit}.",
		"Load large libraries, fonts and images from an origin that the CSP declares, and get data with callTool().")

	RuleBroken = submission.error("rule-broken",
		"{fault}\nThe rule of {directory}'s directory: {rule}\nSource: {source}.",
		"{remedy}")
	RuleLikelyBroken = submission.warning("rule-likely-broken",
		"{fault}\nThe rule of {directory}'s directory: {rule}\nSource: {source}.",
		"{remedy}")
)
