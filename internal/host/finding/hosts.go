package finding

var (
	unsupported = kind{"unsupported", "Not in this host"}
)

// The causes in what a host lacks.
var (
	PermissionWithheld = unsupported.titled("Unsupported").warning("permission-withheld",
		"The view asks for the permission {permission}, which {host} is reported not to grant.",
		"Test for the feature in the view, and offer another way when it is refused.")
	BlockedDialog = unsupported.titled("Blocked by the sandbox").warning("blocked-dialog",
		"{detail} did nothing, because the sandbox of the {host} profile has no allow-modals.",
		"Ask or tell the user in the page itself, as with a dialog element.")
	BlockedPopup = unsupported.titled("Blocked by the sandbox").warning("blocked-popup",
		"{detail} opened nothing, because the sandbox of the {host} profile does not allow it.",
		"Ask the host with openLink().")
	BlockedForm = unsupported.titled("Blocked by the sandbox").warning("blocked-form",
		"A form was not submitted, and got no submit event, because the sandbox of the {host} profile has no allow-forms.",
		`Use a button with type="button" and a click handler, and handle the Enter key yourself.`)
	BlockedDownload = unsupported.titled("Blocked by the sandbox").warning("blocked-download",
		"The download of {detail} did not start, because the sandbox of the {host} profile has no allow-downloads.",
		"Ask the host to download the file, or to open a link to it.")
	BlockedStorage = unsupported.titled("Blocked by the sandbox").error("blocked-storage",
		"Under the {host} profile the view has an opaque origin, and so no storage or cookies. {text}{where}",
		"Catch the error, and keep the state in memory, in the host's view state or on the server.")
	BlockedThirdParty = unsupported.titled("Blocked by the browser").error("blocked-third-party",
		"This browser blocks third-party storage, and a view is a third party in its host's page. {text}{where}",
		"Some of your users' browsers do the same. "+
			"Catch the error, and keep the state in memory, in the host's view state or on the server.")
	LacksMessage = unsupported.warning("lacks-message",
		"The view sent a prompt, which the {host} profile does not support.",
		"Catch the refusal, and offer the user another way.")
	LacksModelContext = unsupported.warning("lacks-model-context",
		"The view updated the model's context, which the {host} profile does not support.",
		"Catch the refusal, and put what the model must know in the tool's result.")
	LacksDownload = unsupported.warning("lacks-download",
		"The view asked for a download, which the {host} profile does not support.",
		"Catch the refusal, and offer a link with openLink().")
	LacksResources = unsupported.warning("lacks-resources",
		"The view asked for the server's resources, which the {host} profile does not support.",
		"Get the data with callTool().")
	LacksListings = unsupported.warning("lacks-listings",
		"The view asked for a list of the server's tools, resources or prompts, which the {host} profile does not support.",
		"Catch the refusal, or get the list from a tool of your own with callTool().")
	LacksSampling = unsupported.warning("lacks-sampling",
		"The view asked the host's model for an answer, which the {host} profile does not support.",
		"Offer sampling only if the host's capabilities list it.")
	LacksViewState = unsupported.warning("lacks-view-state",
		"The view asked the host to keep its state, which the {host} profile does not support.",
		"Ask only if the host's capabilities list it, or use setViewState(), which then keeps the state in memory.")
	LinkNotWeb = unsupported.warning("link-not-web",
		"The view asked to open {url}, and the {host} profile opens only http and https links.",
		"Link to a web page, or show the address for the user to copy.")
	InputBoxFull = unsupported.warning("input-box-full",
		"The view sent a prompt while its last one was still in the input box. "+
			"The {host} profile only puts a prompt there, and refuses another until the user has sent or deleted it.",
		"Send one prompt for each action of the user. Catch the refusal, and ask the user to empty the box.")
	ContextErased = unsupported.warning("context-erased",
		"The view sent a prompt after it had updated the model's context. "+
			"Under the {host} profile a prompt erases that context, so the model never sees it.",
		"Update the context again after the prompt, or put what the model must know in the prompt.")
	CallMetaDropped = unsupported.warning("call-meta-dropped",
		"The view called {name} with {keys} in _meta, which the {host} profile does not pass to the server.",
		"Put what the server needs in the tool's arguments.")
	ToolPastFirstPage = unsupported.warning("tool-past-first-page",
		"The tool is not on the first page of the server's list of tools. "+
			"The {host} profile reads no other page, so it would never offer the tool or show its view.",
		"Raise the server's page size, so that one page holds every tool.")
	LacksLogging = unsupported.warning("lacks-logging",
		"The view sent a log message, which the {host} profile does not support.",
		"Do not rely on the host's log.")
	LacksDisplayMode = unsupported.warning("lacks-display-mode",
		"The view asked for a display mode that the {host} profile does not have.",
		"Offer a mode only if the host's context lists it.")
	ModeUndeclared = unsupported.titled("Display mode not declared").warning("mode-undeclared",
		`The view asked for the display mode "{asked}", and stays {granted}, because it has not declared that mode.`,
		`Add "{asked}" to {key} in {place}. A host grants only the modes that are listed there.`)
	LacksFrames = unsupported.warning("lacks-frames",
		"The view embeds a frame, which the {host} profile does not support.",
		"Declaring its origin does not help there. Offer a link with openLink().")
	LacksBaseURI = unsupported.warning("lacks-base-uri",
		"The view sets a base URL, which the {host} profile does not support.",
		"Declaring its origin does not help there. Use full URLs.")
	LacksTeardownRequest = unsupported.warning("lacks-teardown-request",
		"The view asked to be closed, which the {host} profile does not support.",
		"Show a finished state too, since the view may stay on screen.")
	EchoLoop = unsupported.titled("The view keeps calling").warning("echo-loop",
		"The view kept calling {name} without a pause. "+
			"The {host} profile pushes the input and the result of the view's own calls too, so a view that calls a tool whenever it "+
			"gets either will never stop.",
		"Ignore a push while a call of your own is running, or use connect() or connectUI(), which leave such echoes out.")
)
