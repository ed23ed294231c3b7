package finding

var badAction = kind{"bad-action", "A button cannot work"}

// The causes in what the built-in page draws.
var (
	DrawingFailed = kind{"bad-drawing", "The view was not drawn"}.error("drawing-failed",
		"{text}",
		"Correct the view's function or its types. Until then, users see the result laid out by its shape.")

	ActionFaulty = badAction.error("action-faulty",
		"{text}",
		"Correct the view, or the tool that it names.")
	ActionToolMissing = badAction.error("action-tool-missing",
		"{button} calls {name}, which the server does not list.",
		"Register that tool, or correct its name in the view.")
	ActionToolHidden = badAction.error("action-tool-hidden",
		"{button} calls {name}, which is hidden from views.",
		"Add {caller} to the tool's {key}, or take the button out of the view.")
	ActionRefused = badAction.error("action-refused",
		"{button} calls {name}, whose inputSchema refuses {path}: {fault}.",
		"Correct the call's arguments or the schema, or let a form ask for the value. "+
			"In Go, a nil slice or map is written as null, and omitempty leaves out a zero.")
)
