package finding

var (
	toolError   = kind{"tool-error", "The tool call failed"}
	badResult   = kind{"bad-result", "Bad result"}
	toolPending = kind{"tool-pending", "Waiting for the server"}
)

// The causes in the calls of tools.
var (
	ToolFailed = toolError.error("tool-failed",
		"{tool} returned an error: {text}",
		"Check the arguments and the tool's handler. The view gets this result too, and should show it.")
	ToolRefused = toolError.error("tool-refused",
		"The call of {tool} failed: {text}",
		"Check the arguments and the server's log. The view gets no result, only a cancellation.")
	ToolUnauthorized = toolError.titled("The server refused the credentials").error("tool-unauthorized",
		"The call of {tool} was not authorized: {text}",
		"Sign in again in the preview, or give a token or a client that may call this tool.")
	ToolSessionLost = toolError.titled("The server loses its sessions").error("tool-session-lost",
		"The call of {tool} failed in a new session too: {text}",
		"Send each session's requests to one instance of the server, or make the server stateless.")
	ToolThrottled = toolError.titled("The server limits requests").error("tool-throttled",
		"The call of {tool} was turned away: {text}",
		"Wait and call again, or raise the limit for this client.")
	ToolUnavailable = toolError.titled("The server failed over HTTP").error("tool-unavailable",
		"The call of {tool} got an HTTP error: {text}",
		"Look at the log of the server, and of any proxy before it. The connection is kept, so you can call again.")
	ToolUnfinished = toolError.titled("The result is not final").error("tool-unfinished",
		"The call of {tool} did not finish: {text}",
		"Ask for input, or start a task, only if the client declares that capability. "+
			"Otherwise return a final result, since the view gets none until then.")
	ToolGone = toolError.titled("The server is gone").error("tool-gone",
		"The connection was lost during the call of {tool}: {text}",
		"See why the server stopped, and start it again.")
	ToolOwnFailed = toolError.titled("The view's request failed").warning("tool-own-failed",
		"The view asked for {name}, which failed: {text}",
		"Check what the view sends, and that it shows the failure to the user.")
	SessionExpired = toolError.titled("The session expired").warning("session-expired",
		"The server forgot its session, so a new one was started: {error}",
		"Not every host starts a new one. Keep sessions for longer, or make the server stateless.")
	ListOutdated = toolError.titled("The list of tools is out of date").error("list-outdated",
		"The server said that its tools changed, and then did not list them: {error}",
		"See why the listing fails. Until it works, the tools are those from before the change. "+
			"It is tried again after each request that succeeds.")
	ServerStopped = toolError.titled("The server stopped").error("server-stopped",
		"The server stopped while the view was mounted: {error}",
		"Look at the requests that the view makes when it loads.")
	ResultWithoutContent = toolError.titled("The result has no content").warning("result-without-content",
		"The result of {tool} has nothing in its {content}. "+
			"The spec requires it even of a tool with a view, since it is all that the model and a host without views get.",
		"Return a text block that says what the view shows.")

	ResultInvalid = badResult.error("result-invalid",
		"The official clients refuse the result of {name}, because of {path}. {fault}",
		"Correct it. In Go, a nil slice is written as null, and omitempty leaves out an empty string that a block needs.")
	StructuredNotObject = badResult.error("structured-not-object",
		"The official clients refuse the result of {name}, since its {path} is {got} and not an object.",
		"Return an object, or leave the key out. In Go, make a slice the field of a struct. A nil map or pointer is written as null.")
	StructuredTooNew = badResult.warning("structured-too-new",
		"The {path} of {name} is {got}. Version 1 of the official TypeScript SDK takes only an object there.",
		"Return an object, unless the server does so for older clients. In Go, make a slice the field of a struct.")
	StructuredMissing = badResult.error("structured-missing",
		"The official clients refuse the result of {name}, since the tool has an outputSchema and the result has no {path}.",
		"Return the data there, or mark the result as an error. In Go, set StructuredContent, or return the value from a typed handler.")
	StructuredNull = badResult.error("structured-null",
		"The official clients refuse the result of {name}, since it breaks the tool's outputSchema. {path} is null: {fault}.",
		"In Go, a nil slice, map or pointer is written as null. Return an empty one, such as []T{}, or allow null in the schema.")
	StructuredOmitted = badResult.error("structured-omitted",
		"The official clients refuse the result of {name}, since it breaks the tool's outputSchema. {path} is incomplete: {fault}.",
		`In Go, omitempty and omitzero leave out 0, false, "" and what is empty. `+
			"Remove that option from the field's tag, or take the field out of the schema's required.")
	StructuredZero = badResult.error("structured-zero",
		"The official clients refuse the result of {name}, since it breaks the tool's outputSchema. {path} is {got}: {fault}.",
		"That is Go's zero value, so the field was probably never set. Set it, or make it optional and tag it omitzero. "+
			"omitempty keeps a zero time.Time.")
	StructuredMismatch = badResult.error("structured-mismatch",
		"The official clients refuse the result of {name}, since it breaks the tool's outputSchema. {path} is {got}: {fault}.",
		"Correct the value or the schema. In Go, derive the schema from the type that you return. "+
			`A []byte, a time.Time and a field tagged ",string" are written as strings.`)

	ToolSlow = toolPending.warning("tool-slow",
		"{name} has not answered in {seconds} seconds.",
		"Paint a loading state, since a host shows the view before the result is there.")
	ToolHung = toolPending.titled("The server does not answer").error("tool-hung",
		"{name} has not answered in {seconds} seconds.",
		"Look for what the handler is waiting on, and give that a deadline.")
	ServerHung = toolPending.titled("The server did not answer").error("server-hung",
		"{error}",
		"See what the server is waiting for. A command must speak MCP on its standard input and output. Give an HTTP server with --url.")
	ServerSilent = toolPending.titled("The server has stopped answering").error("server-silent",
		"{error}",
		"Nothing more was checked. Look for a deadlock, or for a handler that blocks the whole server. "+
			"If it is only slow, raise --timeout.")
	ResultTooLarge = kind{"result-too-large", "The result is too large"}.warning("result-too-large",
		"The result of {name} has {size} characters, and {host} is reported to cut one of more than {limit}.",
		"Return a summary or a first page, and let the view get the rest with callTool().")
)
