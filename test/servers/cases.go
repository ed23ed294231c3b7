package servers

import "strings"

// Versioned are the URIs of views whose names overlap. Each one's page is its URI.
var Versioned = []string{"ui://app/view.html", "ui://app/view.compact.html", "ui://app/a%20b.html?v=1"}

// Pinned is the URI of an unversioned view, though it looks like a version of another.
const Pinned = "ui://app/view.ffffffffffff.html"

// Reads maps a URI to the view that must answer it, or to "" if none may.
var Reads = map[string]string{
	"ui://app/view.html":                      Versioned[0],
	"ui://app/view.0123456789ab.html":         Versioned[0],
	"ui://app/view.compact.html":              Versioned[1],
	"ui://app/view.compact.0123456789ab.html": Versioned[1],
	"ui://app/a%20b.0123456789ab.html?v=1":    Versioned[2],
	Pinned:                                    Pinned,
	"ui://app/view.typo.html":                 "",
	"ui://app/view..html":                     "",
	"ui://app/view.typo.0123456789ab.html":    "",
}

// LargePage is 463 KB, the size of a view with a framework bundled in.
var LargePage = "<!doctype html>" + strings.Repeat(`<p class="a">row</p>`, 463_000/20)
