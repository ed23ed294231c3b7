package finding

var (
	stalePage = kind{"stale-page", "Stale page"}
)

// The causes in a project that is not built.
var (
	PageEdited = stalePage.error("page-edited",
		"{page} is not what {source} and its files give now.",
		"Run {command}, and start the server again.")
	PageSourcesBroken = stalePage.error("page-sources-broken",
		"The sources of {page} no longer bundle: {problem}",
		"Mend that, and run {command}.")
	PageOlder = stalePage.error("page-older",
		"The server holds another version of the page than {page}.",
		"Compile the server again, and check that it embeds this file, which {command} writes.")
	PageMaybeOlder = stalePage.titled("Page may be stale").warning("page-maybe-older",
		"The served page has the name of {page}, but another stamp.",
		"Unless the server has a page of its own, run {command}, and compile and start the server again.")
	ClientOtherSpec = stalePage.error("client-other-spec",
		"The page's client is stale. See {file}: {problem}.",
		"Run {command}, and compile the server again.")
	ClientNotBuiltIn = stalePage.titled("Page may be stale").warning("client-not-built-in",
		"The page's client is not from the built-in spec, which this host speaks. See {file}: {problem}.",
		"Name the spec and the renames that it was generated with, or run {command}.")
	SavedToolsStale = kind{"stale-tools", "Stale tools"}.error("saved-tools-stale",
		"The views are typed by {file}, which does not match the server. {problem}",
		"Save the server's answer to tools/list there again, and run {command}.")
	BuildProjectFile = kind{"project-file", "The project file is not applied"}.error("build-project-file", "{error}", "")
	BuildGenerate    = kind{"generate-failed", "Generating failed"}.error("build-generate", "{error}", "")
	BuildBefore      = kind{"before-failed", "A before command failed"}.error("build-before", "{error}", "")
	BuildTools       = kind{"tools-failed", "tools.ts was not written"}.error("build-tools", "{error}", "")
	BuildTypes       = kind{"type-error", "The type check failed"}.error("build-types", "{error}", "")
)
