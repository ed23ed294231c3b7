package bundle

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

const (
	workerText   = "a view cannot start a worker from a file"
	workerRemedy = "Import the worker's code, and run it in the page."
)

// These match minified code, in which no comment or unused function is left to mislead them.
var (
	worker         = regexp.MustCompile("\\bnew (Shared)?Worker\\((new URL\\()?[\"'`]")
	fileURL        = regexp.MustCompile("(Worker\\()?\\bnew URL\\([\"'`]([^\"'`]+)[\"'`],import\\.meta\\.url\\)")
	computedImport = regexp.MustCompile("(?:^|[^\\w$.\"'` ]|(?:await|return) )(import\\((?:[\\w$]|`[^`]*\\$\\{)|import\\.meta\\.glob\\()")
	namedImport    = regexp.MustCompile(`(?:^|[^\w$.])(import)\("([^"]+)"[,)]`)
	mediaInMarkup  = regexp.MustCompile("<(?:img|source|video|audio)\\b[^<>]*?\\ssrc=\\\\?[\"']([^\"'`\\\\${}]+)\\\\?[\"'][\\s/>]")
	request        = regexp.MustCompile("(?:^|[^\\w$.]|window\\.)(fetch|new WebSocket|new EventSource)\\([\"'`]([^\"'`$]+)(\\$?)")
)

// howToImport advises ?url only for media, since the default CSP lets nothing else come from a data: URL.
func howToImport(ref string) string {
	path := urlPath(ref)
	loader, isText := loaders[extension(path)]
	_, isMedia := mediaTypes[extension(path)]
	switch {
	case isFont(path):
		return "Name the font in a stylesheet's @font-face."
	case isMedia:
		return "Import the file, with ?url after its path."
	case isText && loader != api.LoaderText:
		return "Import the file itself, since the CSP refuses to load it from a data: URL."
	}
	return "Import the file, with ?raw after its path for its text. The CSP refuses to fetch a data: URL."
}

// checkRequests finds the plain cases of a script that loads something while it runs.
func (b *build) checkRequests(code string, locate func(offset int) Position) {
	warn := func(offset int, text, remedy string) {
		// A package may hold such code for a feature that the page never uses.
		if at := locate(offset); !isInstalled(at.File) {
			b.warn(at, text, remedy)
		}
	}
	for _, m := range worker.FindAllStringIndex(code, -1) {
		warn(m[0], workerText, workerRemedy)
	}
	for _, m := range fileURL.FindAllStringSubmatchIndex(code, -1) {
		if ref := code[m[4]:m[5]]; m[2] < 0 && isLocal(ref) {
			warn(m[0], fmt.Sprintf("%q is not bundled, and a view has no URL to find it from", ref), howToImport(ref))
		}
	}
	for _, m := range computedImport.FindAllStringSubmatchIndex(code, -1) {
		warn(m[2], "the files of this import are not known until it runs, so they are not bundled", "Import each file by its name.")
	}
	for _, m := range namedImport.FindAllStringSubmatchIndex(code, -1) {
		if ref := code[m[4]:m[5]]; !b.needResource(ref) && isLocal(ref) {
			warn(m[2], fmt.Sprintf("%q is not bundled", ref), `Check the path, and give the script type="module".`)
		}
	}
	for _, m := range mediaInMarkup.FindAllStringSubmatchIndex(code, -1) {
		if ref := code[m[2]:m[3]]; !b.needResource(ref) && isLocal(ref) {
			warn(m[0], fmt.Sprintf("%q is named in a string, so it is not bundled", ref), "Import the file, and put its URL in the string.")
		}
	}
	for _, m := range request.FindAllStringSubmatchIndex(code, -1) {
		ref, isPrefix := code[m[4]:m[5]], m[7] > m[6]
		switch {
		case isLocal(ref):
			warn(m[2], fmt.Sprintf("a view has no server to ask for %q", ref), "Import the file, or call a tool.")
		case !isPrefix || strings.Count(ref, "/") > 2: // the host is written out
			b.need(b.spec.Policy.ConnectDomains, ref)
		}
	}
}
