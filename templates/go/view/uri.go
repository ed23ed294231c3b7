package view

import (
	"errors"
	"net/url"
	"path"
	"regexp"
	"strings"
)

// hashDigits is the length of the hash in a versioned URI.
const hashDigits = 12

// uriChar is a character that RFC 3986 allows in every part of a URI.
const uriChar = `[\w.~!$&'()*+,;=-]|%[[:xdigit:]]{2}`

var uriPattern = regexp.MustCompile(`^ui://` +
	`((` + uriChar + `|:)*@)?` + // user
	`((` + uriChar + `)*|\[(` + uriChar + `|:)+\])(:\d*)?` + // host and port
	`([/?](` + uriChar + `|[:@/?])*)?` + // path and query
	`(#(` + uriChar + `|[:@/?])*)?$`) // fragment

func (ui *SynapseUI) checkURI() error {
	if ui.URI == "ui://" || !uriPattern.MatchString(ui.URI) {
		return errors.New(`the URI must look like "ui://app/view.html", with spaces and other characters that no URI allows percent-encoded`)
	}
	return nil
}

// Serves reports whether uri names the view: as its URI or, if it is versioned, as that URI
// with the current hash or an earlier one.
func (ui *SynapseUI) Serves(uri string) bool { return ui.currentOf(uri) != "" }

// currentOf returns the current URI of the page that uri names, or "" if that is none of the view's.
func (ui *SynapseUI) currentOf(uri string) string {
	if ui.isVersion(uri, ui.URI) {
		return ui.currentURI()
	}
	if ui.views != nil {
		address, _, _ := strings.Cut(uri, "#")
		tool, _ := url.QueryUnescape(address[strings.LastIndex(address, "=")+1:]) // a bad escape gives no tool
		if ui.views.has(tool) && ui.isVersion(uri, withToolQuery(ui.URI, tool)) {
			return withToolQuery(ui.currentURI(), tool)
		}
	}
	return ""
}

// withToolQuery returns the URI of a tool's own page.
func withToolQuery(uri, tool string) string {
	address, _, _ := strings.Cut(uri, "#")
	separator := "?"
	if strings.Contains(address, "?") {
		separator = "&"
	}
	return address + separator + "tool=" + url.QueryEscape(tool) + uri[len(address):]
}

func (ui *SynapseUI) isVersion(uri, plain string) bool {
	if uri == plain {
		return true
	}
	stem, rest := splitForHash(plain)
	hash, hasStem := strings.CutPrefix(uri, stem+".")
	hash, hasRest := strings.CutSuffix(hash, rest)
	return ui.Versioned && hasStem && hasRest && len(hash) == hashDigits && strings.Trim(hash, "0123456789abcdef") == ""
}

// currentURI returns the URI that tools point to.
func (ui *SynapseUI) currentURI() string {
	if ui.Versioned {
		if r, err := ui.declared(); err == nil { // registering the resource reports the error
			return r.URI
		}
	}
	return ui.URI
}

// splitForHash splits a URI where its hash goes: at the end of its path, before any extension.
func splitForHash(uri string) (stem, rest string) {
	stem = uri
	if at := strings.IndexAny(uri, "?#"); at >= 0 {
		stem, rest = uri[:at], uri[at:]
	}
	if strings.Count(stem, "/") <= 2 { // a hash must not change the host
		return stem + "/view", rest
	}
	extension := path.Ext(stem)
	return strings.TrimSuffix(stem, extension), extension + rest
}
