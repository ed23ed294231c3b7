package view

import (
	"encoding/json"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/out/mcpapps"
)

const closedPolicy = "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; " +
	"img-src 'self' data:; media-src 'self' data:; font-src 'none'; connect-src 'none'; frame-src 'none'; " +
	"base-uri 'self'; object-src 'none'; form-action 'none'"

// declare returns what comes of a view with one CSP entry.
func declare(entry string) (header, logged string, err error) {
	var out strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&out)
	csp := &mcpapps.ResourceCSP{FrameDomains: []string{entry}}
	_, err = (&mcpapps.SynapseUI{URI: "ui://app/view.html", HTML: "<p>", Meta: mcpapps.ResourceMeta{CSP: csp}}).Resource()
	return csp.Header(), out.String(), err
}

func TestCSPSourcesAreAccepted(t *testing.T) {
	for _, entry := range []string{
		"data:", "blob:", "https:", "web+app:", "*", "https://*", "example.com", "localhost:3000", "*.example.com",
		"HTTPS://Example.COM.", "wss://a.example:8443", "http://localhost:*", "http://127.0.0.1:80/", "https://xn--bcher-kva.example",
		"https://cdn.example/npm/@scope/a_b@1.2.3/+esm", "https://a.example/a%3Bb//c/",
	} {
		if header, logged, err := declare(entry); err != nil || logged != "" || !strings.Contains(header, "; frame-src "+entry+"; ") {
			t.Errorf("%q: got %v, log %q and %s", entry, err, logged, header)
		}
	}
}

func TestCSPHostsThatBrowsersIgnoreAreWarnedOf(t *testing.T) {
	for _, entry := range []string{"http://[::1]:80", "ws://[2001:db8::1]/", "https://my_app.example", "https://*.a_b.example:*"} {
		want := fmt.Sprintf("%q in the CSP's frameDomains is ignored by browsers", entry)
		if header, logged, err := declare(entry); err != nil || strings.Count(logged, want) != 1 || header != closedPolicy {
			t.Errorf("%q: got %v, log %q and %s", entry, err, logged, header)
		}
	}
}

func TestOtherCSPEntriesAreRefused(t *testing.T) {
	for _, entry := range []string{
		"", " ", "'self'", "'unsafe-eval'", "'nonce-abc'", "https://", "//a.example", "/path", "https://a.example\n",
		"https://a.example; script-src *", "https://a.example/a;b", "https://a.example/a,b", "https://a.example https://b.example",
		"https://a.example/?q", "https://a.example/#f", "https://a.example/%zz", "https://a.example//", `https://a.example/"`,
		"https://user@a.example", "https://a.*.example", "https://*a.example", "https://a..example", "https://a.example:",
		"https://bücher.example", "data:image/png", "https://a_b.example; img-src *",
	} {
		want := fmt.Sprintf("%q in the CSP's frameDomains is not an origin", entry)
		if header, _, err := declare(entry); err == nil || !strings.Contains(err.Error(), want) || header != closedPolicy {
			t.Errorf("%q: got %v and %s", entry, err, header)
		}
	}
}

func TestCSPHeader(t *testing.T) {
	for declared, want := range map[string]string{
		`{}`:         closedPolicy,
		`{"csp":{}}`: closedPolicy,
		`{"csp":{"a":1,"connectDomains":["c1","'self'","c2"],"resourceDomains":["r"],"frameDomains":["f"],"baseUriDomains":["b"],"z":["z"]}}`: "default-src 'none'; " +
			"script-src 'self' 'unsafe-inline' r; style-src 'self' 'unsafe-inline' r; img-src 'self' data: r; media-src 'self' data: r; " +
			"font-src r; connect-src c1 c2; frame-src f; base-uri b; object-src 'none'; form-action 'none'",
	} {
		var meta mcpapps.ResourceMeta
		if err := json.Unmarshal([]byte(declared), &meta); err != nil || meta.CSP.Header() != want {
			t.Errorf("%s: got %s (%v)", declared, meta.CSP.Header(), err)
		}
	}
}
