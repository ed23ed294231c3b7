package render

import (
	"cmp"
	"regexp"
	"strings"
)

// The parts of a source, as Content Security Policy Level 3 defines them in section 2.3.1.
const (
	cspScheme = `[A-Za-z][A-Za-z0-9+.-]*`
	cspHost   = `\*|(\*\.)?[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*\.?`
	cspPort   = `:(\d+|\*)`
	// A path is as in a URL, but without ";" and ",", which end a directive and a policy.
	cspPathChar = `([\w.~!$&'()*+=:@-]|%[0-9A-Fa-f]{2})`
	cspPath     = `/(` + cspPathChar + `(` + cspPathChar + `|/)*)?`

	// A URL can have these hosts, but a source cannot.
	cspLostHost = `(\*\.)?[\w-]+(\.[\w-]+)*\.?|\[[0-9A-Fa-f:.]+\]`
)

var (
	// Keywords, nonces and hashes are no sources here: they name no place, and would change what
	// the rest of a directive means.
	cspSource     = regexp.MustCompile(`^(` + cspScheme + `:|` + cspHostSource(cspHost) + `)$`)
	cspLostSource = regexp.MustCompile(`^` + cspHostSource(cspLostHost) + `$`)
)

func cspHostSource(host string) string {
	return `(` + cspScheme + `://)?(` + host + `)(` + cspPort + `)?(` + cspPath + `)?`
}

// cspFault says what is wrong with a declared entry, as the rest of a sentence about it, or returns
// "". An entry that is only a warning is well meant and harmless, but has no effect.
func cspFault(entry string) (fault string, warning bool) {
	switch {
	case cspSource.MatchString(entry):
		return "", false
	case cspLostSource.MatchString(entry):
		return "is ignored by browsers, since CSP allows no IPv6 address or underscore in a host: use another name for the host", true
	}
	return `is not an origin, a URL without a query, or a scheme, ` +
		`such as "https://*.example.com", "https://example.com/lib/" or "blob:"`, false
}

// cspHeader returns the policy for a view that declares these lists. It leaves out each entry that
// has a fault, so none can add a directive. With nothing declared, the view can reach nothing.
func cspHeader(connect, resource, frame, baseURI []string) string {
	static := cspSources(resource)
	return strings.Join([]string{
		"default-src 'none'",
		"script-src 'self' 'unsafe-inline'" + static,
		"style-src 'self' 'unsafe-inline'" + static,
		"img-src 'self' data:" + static,
		"media-src 'self' data:" + static,
		"font-src" + cmp.Or(static, " 'none'"),
		"connect-src" + cmp.Or(cspSources(connect), " 'none'"),
		"frame-src" + cmp.Or(cspSources(frame), " 'none'"),
		"base-uri" + cmp.Or(cspSources(baseURI), " 'self'"),
		"object-src 'none'",
		"form-action 'none'",
	}, "; ")
}

// cspSources returns the entries that have no fault, each after a space.
func cspSources(entries []string) string {
	var list strings.Builder
	for _, entry := range entries {
		if fault, _ := cspFault(entry); fault == "" {
			list.WriteString(" " + entry)
		}
	}
	return list.String()
}
