package view

import (
	"errors"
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
func (ui *SynapseUI) Serves(uri string) bool {
	if uri == ui.URI {
		return true
	}
	stem, rest := splitForHash(ui.URI)
	hash, hasStem := strings.CutPrefix(uri, stem+".")
	hash, hasRest := strings.CutSuffix(hash, rest)
	return ui.Versioned && hasStem && hasRest && len(hash) == hashDigits && strings.Trim(hash, "0123456789abcdef") == ""
}

// currentURI returns the URI that tools point to.
func (ui *SynapseUI) currentURI() string {
	if ui.Versioned {
		if r, err := ui.Resource(); err == nil { // registering the resource reports the error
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
