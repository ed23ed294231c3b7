package finding

var (
	loadFailed    = kind{"load-failed", "Load failed"}
	cspViolation  = kind{"csp-violation", "CSP violation"}
	scriptError   = kind{"script-error", "Script error"}
	noHandshake   = kind{"no-handshake", "No handshake"}
	noSize        = kind{"no-size", "No size"}
	invalidFrame  = kind{"invalid-frame", "Invalid frame"}
	emptyView     = kind{"empty-view", "Empty view"}
	resultIgnored = kind{"result-ignored", "The result is not shown"}
	brokenValue   = kind{"broken-value", "Broken value"}
	unreadable    = kind{"unreadable", "Unreadable text"}
	navigated     = kind{"navigated", "The view navigated"}
)

const withoutOpenAI = "Use connectUI(), which speaks the spec's messages, and use window.openai only after testing that it is there."

// The causes in a view that does not load, run or show.
var (
	LoadRelative = loadFailed.error("load-relative",
		"{url} did not load. A host gets the view's HTML and no other file, so a relative URL leads nowhere.",
		"Put the file into the page with `synapsegen bundle`, and serve the page that it writes.")
	LoadBare = loadFailed.error("load-bare",
		`The import of "{url}" did not load. A browser cannot find a package by its name.`,
		"Put the package into the page with `synapsegen bundle`.")
	LoadRemote = loadFailed.error("load-remote",
		"{url} did not load, or something that it imports did not.",
		"Check the URL, and that a module is served with CORS headers. "+
			"Or keep a copy beside the page, and put it in with `synapsegen bundle`.")
	LoadCORS = loadFailed.titled("Refused by CORS").error("load-cors",
		"CORS refused the request for {url}: its server answers, but does not allow the view's origin, which here is {origin}.",
		"Each host gives a view another origin, and some give it the origin null. "+
			"Have that server send Access-Control-Allow-Origin: * and answer preflight requests, or get the data with callTool().")
	LoadMedia = loadFailed.warning("load-media",
		"{url} did not load.",
		"Check the URL, and that it holds what the element expects.")
	LoadUnfinished = loadFailed.error("load-unfinished",
		"The page is still loading, and its script has not yet made the view ready.",
		"Look for a script or stylesheet whose server does not answer. `synapsegen bundle` puts local copies into the page.")
	LoadSandbox = loadFailed.error("load-sandbox",
		"The sandbox that holds the view did not load.",
		"Check that the browser can reach both localhost and 127.0.0.1, and that no proxy or extension is in the way.")
	ViewUnsettled = loadFailed.titled("The view did not settle").error("view-unsettled",
		"The view was still loading or changing after {seconds} seconds.",
		"Look for a script or stylesheet whose server does not answer. On a busy machine, allow a longer timeout.")

	CSPUndeclared = cspViolation.error("csp-undeclared",
		"{directive} blocked {url}, because {key} does not allow it.",
		`Add "{origin}" to the resource's {key}. In Go, that is the view's Meta.CSP.`)
	CSPRelative = cspViolation.error("csp-relative",
		"The request for {url} was blocked. A view is not served by your server, so a relative URL does not lead there.",
		"Get the data with callTool(). Or use a full URL, and declare its origin in the resource's CSP.")
	CSPForbidden = cspViolation.error("csp-forbidden",
		"{directive} blocked {url}.",
		"No key of the resource's CSP can allow this. Do without it, or load it from an origin that you can declare.")
	CSPOwn = cspViolation.error("csp-own",
		"{directive} in the page's own Content-Security-Policy meta element blocked {url}.",
		"Remove that element. The host sets the policy, from the resource's metadata.")
	CSPEval = cspViolation.error("csp-eval",
		"The page tried to compile code with eval, new Function or WebAssembly, and did not catch the refusal{where}.",
		"No key of the resource's CSP can allow this. "+
			"Use a build of the library that needs no eval, such as one with precompiled templates.")
	CSPEvalShown = cspViolation.error("csp-eval-shown",
		"The page tried to compile code, caught the refusal, and shows it: {text}.",
		"No key of the resource's CSP can allow eval, new Function or WebAssembly. "+
			"Use a build of the library that needs none of them, such as one with precompiled templates.")
	CSPEvalLikely = cspViolation.warning("csp-eval-likely",
		"The page was refused when it tried to compile code. That may be why it shows {text} and nothing of its result.",
		"No key of the resource's CSP can allow eval, new Function or WebAssembly. "+
			"Use a build of the library that needs none of them, such as one with precompiled templates.")

	ScriptThrew = scriptError.error("script-threw",
		"{text}{where}",
		"Fix the error, or catch it. The browser's console has the stack.")
	LacksUncaught = scriptError.error("lacks-uncaught",
		`The {host} profile lacks the feature "{feature}", and the view did not catch the refusal. {text}{where}`,
		"Catch the refusal, and offer the user another way.")
	ScriptNoClient = scriptError.error("script-no-client",
		"{text}{where}",
		"The client must come before this script. "+
			"Serve the page through mcpapps.SynapseUI, which puts it in, or import the client and run `synapsegen bundle`.")
	ScriptOpenAI = scriptError.error("script-openai",
		"The view needs window.openai, which is no part of MCP Apps. {text}{where}",
		withoutOpenAI)
	ScriptMuted = scriptError.error("script-muted",
		"A script from another origin threw, and the browser hides the details.",
		"Add the crossorigin attribute to its script element to see them.")
	ScriptFrozen = scriptError.error("script-frozen",
		"The view has stopped responding.",
		"Look for an endless loop, or move long work to the server.")
	PageLost = scriptError.titled("The browser stopped").error("page-lost",
		"The browser's tab stopped answering while it showed the view: {error}",
		"Look for a script that takes all the memory. On a busy machine, allow a longer timeout.")

	HandshakeNone = noHandshake.error("handshake-none",
		"The view has sent no {initialize}.",
		"Check that the page has the client, and that it calls connectUI() or connect() first of all.")
	HandshakeOpenAI = noHandshake.error("handshake-openai",
		"The view has sent no {initialize}. Its page uses window.openai, which is no part of MCP Apps.",
		withoutOpenAI)
	HandshakeRefused = noHandshake.error("handshake-refused",
		"The host refused the view's {initialize}: {refusal}",
		"Send the params that the schema asks for, or use a generated client.")
	HandshakeUnfinished = noHandshake.error("handshake-unfinished",
		"The view got the answer to {initialize}, but never sent {initialized}.",
		"Send it as soon as the answer arrives. A host pushes nothing before it.")

	SizeNone = noSize.error("size-none",
		"The view has sent no {sizeChanged} with a height, so a host may keep it hidden.",
		"Send one right after {initialized}. Do not wait for an animation frame, which never comes in a hidden frame.")
	SizeEarly = noSize.error("size-early",
		"The view's only {sizeChanged} came before {initialize}, and was dropped.",
		"Send it again after {initialized}.")
	SizeZero = noSize.error("size-zero",
		"The view has content, but reports a height of {height} px.",
		"Content that is all position: absolute or fixed takes no room. Give it a height, or call resize(height).")
	SizeOutgrown = noSize.titled("Taller than its size").warning("size-outgrown",
		"The view has reported only a height of {height} px, and with its result the content is {contentHeight} px high.",
		"Send {sizeChanged} whenever the content changes, as from a ResizeObserver. To keep a height, scroll in a box of that height.")

	FrameInvalid = invalidFrame.error("frame-invalid",
		"{name} from the view does not match the spec: {faults}",
		"Correct the message, or send it through a generated client. A host may drop it without a word.")
	FrameEarly = invalidFrame.error("frame-early",
		"The view sent {name} too early: its handshake had not ended. A host may drop such a message without a word.",
		"Await connect() before you call the host, since a timer may fire first. "+
			"A hand-written client must wait for the answer to {initialize}, and then send {initialized} before anything else.")

	EmptyView = emptyView.error("empty-view",
		"The result was delivered, and the view paints nothing.",
		"Render in the handler of onData(), and check that it reads the keys that the result has.")
	EmptyStripped = emptyView.error("empty-stripped",
		"The result was delivered without its {structured}, as some hosts do, and the view paints nothing.",
		"Have the tool also return the data as JSON in a text block, and read it with onData() or dataOf(), which fall back to that.")

	IgnoredUnchanged = resultIgnored.warning("ignored-unchanged",
		"The result was delivered, and the view shows what it showed before.",
		"Render in the handler of onData(), and check that it reads the keys that the result has. "+
			"A hand-written client must listen for {method} before it shakes hands.")
	IgnoredLoading = resultIgnored.warning("ignored-loading",
		"The result was delivered, and the view still says {text}.",
		"Render in the handler of onData(), and check that it reads the keys that the result has. "+
			"A hand-written client must listen for {method} before it shakes hands.")
	IgnoredStripped = resultIgnored.warning("ignored-stripped",
		"The result was delivered without its {structured}, as some hosts do, and the view shows nothing of it.",
		"Have the tool also return the data as JSON in a text block, and read it with onData() or dataOf(), which fall back to that.")

	ValueBroken = brokenValue.error("value-broken",
		"The view shows {text}, which is how JavaScript prints a value that is missing or of another type.",
		"Check that the view reads the keys that the result has, in the same case, and that it allows for those that are optional.")
	ValueStripped = brokenValue.error("value-stripped",
		"The result was delivered without its {structured}, as some hosts do, and the view shows {text}.",
		"Have the tool also return the data as JSON in a text block, and read it with onData() or dataOf(), which fall back to that.")

	UnreadableAll = unreadable.error("unreadable-all",
		"None of the view's text can be seen. The first is {text} in {element}: {why}.",
		"Correct that style. If it is a colour, take both the text's and the background's from the host's style variables, or "+
			"set both yourself.")
	UnreadableFaint = unreadable.warning("unreadable-faint",
		"The text {text} in {element} can hardly be seen: {why}.",
		"Take both the text's colour and its background from the host's style variables, or set both yourself.")
	UnreadableResult = unreadable.warning("unreadable-result",
		"The result shows only in text that cannot be seen, such as {text} in {element}: {why}.",
		"Reveal it once the result is rendered, and remove whatever stood in for it while it loaded.")

	NavigatedForm = navigated.error("navigated-form",
		"A form was submitted, and that replaced the view.",
		"Call event.preventDefault() in the form's submit handler, and send the data with callTool().")
	NavigatedLink = navigated.error("navigated-link",
		"The link to {url} replaced the view.",
		"Call event.preventDefault() in its click handler, and ask the host with openLink().")
	NavigatedFragment = navigated.error("navigated-fragment",
		"The link to {url} replaced the view. Where a host loads the page through srcdoc, such a link leads to the sandbox's own URL.",
		"Call event.preventDefault() in its click handler, and scroll with scrollIntoView().")
	NavigatedReload = navigated.error("navigated-reload",
		"The page reloaded itself. A host need not shake hands or send the result a second time.",
		"Get fresh data with callTool(), and render again.")
	NavigatedWrite = navigated.error("navigated-write",
		"document.write() or document.open() ran after the page had loaded. That replaced the view, and dropped the client's listeners.",
		"Change the DOM instead, as with replaceChildren().")
	NavigatedScript = navigated.error("navigated-script",
		"The page changed its location, and that replaced the view.",
		"Change the DOM to show something else, or ask the host with openLink().")
	SizeLoop = kind{"size-loop", "The height never settles"}.error("size-loop",
		"The view keeps reporting new heights, though its content stays the same.",
		"The host sets the frame to each height. "+
			"Remove what follows the frame, such as 100vh plus a margin, or report the height of the content alone.")
	Overflow = kind{"overflow", "Wider than the frame"}.warning("overflow",
		"The content is {width} px wide in a frame of {frame} px, because of {element}.",
		"Let it wrap or shrink with max-width: 100%, or put it in a box with overflow-x: auto.")
)
