package mcpclient

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/internal/shared/testkit/mockauth"
)

func TestTheSecretGoesOnlyToTheNamedServer(t *testing.T) {
	const wellKnown = "/.well-known/oauth-protected-resource"
	for name, c := range map[string]struct {
		resource, at, kind, issuer string // ORIGIN is the MCP server's
		reads                      int32  // how often the metadata can be read after a challenge, if not always
		refusal                    string
	}{
		"the same":             {resource: "ORIGIN/api/mcp"},
		"with the query":       {resource: "ORIGIN/api/mcp?tenant=a"},
		"the origin":           {resource: "ORIGIN"},
		"the origin's root":    {resource: "ORIGIN/"},
		"a parent":             {resource: "ORIGIN/api"},
		"unnamed, at the path": {resource: "ORIGIN/", at: wellKnown + "/api/mcp?tenant=a"},
		"unnamed, at the root": {resource: "ORIGIN/api/mcp", at: wellKnown},
		"half a segment":       {resource: "ORIGIN/ap", refusal: `"ORIGIN/ap", which does not cover "ORIGIN/api/mcp"`},
		"a longer path":        {resource: "ORIGIN/api/mcp/", refusal: "does not cover"},
		"another origin":       {resource: "https://other.example/api/mcp", at: wellKnown, refusal: `"https://other.example/api/mcp"`},
		"not JSON":             {resource: "ORIGIN/api/mcp", at: wellKnown, kind: "text/plain", refusal: "text/plain"},
		"a bad issuer":         {resource: "ORIGIN", issuer: "data:,", refusal: "disallowed scheme"},
		"named, and missing":   {reads: -1, refusal: "401"},
		"gone once read":       {resource: "ORIGIN/api/mcp", reads: 1, refusal: "could not be read again"},
		"gone when read twice": {resource: "ORIGIN", reads: 2, refusal: "could not be read again"},
	} {
		t.Run(name, func(t *testing.T) {
			auth := mockauth.New()
			t.Cleanup(auth.Close)
			guarded, reads := auth.Guard(sdkHandler()), atomic.Int32{}
			source := serve(t, func(w http.ResponseWriter, r *http.Request) {
				origin := "http://" + r.Host
				switch {
				case r.RequestURI == cmp.Or(c.at, "/named") && (c.reads == 0 || reads.Add(1) <= c.reads):
					w.Header().Set("Content-Type", cmp.Or(c.kind, "application/json"))
					resource := strings.Replace(c.resource, "ORIGIN", origin, 1)
					_, _ = fmt.Fprintf(w, `{"resource":%q,"authorization_servers":[%q]}`, resource, cmp.Or(c.issuer, auth.URL))
				case strings.HasPrefix(r.Header.Get("Authorization"), "Bearer "):
					guarded.ServeHTTP(w, r)
				default:
					if r.Method == http.MethodPost && r.URL.Path != "/api/mcp" {
						t.Errorf("the MCP server got a POST to %s", r.URL.Path)
					}
					if r.URL.Path == "/api/mcp" {
						reads.Store(0)
					}
					if c.at == "" {
						w.Header().Set("WWW-Authenticate", `Bearer resource_metadata="`+origin+`/named"`)
					}
					w.WriteHeader(http.StatusUnauthorized)
				}
			})
			refusal := strings.ReplaceAll(c.refusal, "ORIGIN", source.URL)
			source.URL += "/api/mcp?tenant=a"
			signIn := refused(t, source)
			source.Credentials = Credentials{ClientID: mockauth.ClientID, ClientSecret: mockauth.ClientSecret}
			if refusal == "" {
				mustConnect(t, source)
				if err := signIn.Finish(allow(t, signIn)); err != nil {
					t.Error(err)
				}
				return
			}
			_, err := Connect(t.Context(), source, names)
			testkit.WantAll(t, err, refusal)
			reads.Store(0)
			_, err = signIn.Begin(t.Context())
			if testkit.WantAll(t, err, refusal); auth.Grants() != "" {
				t.Errorf("the grants are %q", auth.Grants())
			}
		})
	}
}

func TestDiscoveryPassesNoQueryOn(t *testing.T) {
	other := serve(t, func(_ http.ResponseWriter, r *http.Request) { wantNoSecret(t, r.Header) })
	source := serve(t, http.RedirectHandler(other.URL, http.StatusFound).ServeHTTP)
	response, err := authClient.Get(source.URL + "?key=" + mockauth.Mark)
	if err != nil {
		t.Fatal(err)
	}
	_ = response.Body.Close()
}

// In version 2025-03-26 of the protocol, a server has no metadata and issues its own tokens.
func TestAServerWithNoMetadata(t *testing.T) {
	auth := mockauth.New()
	t.Cleanup(auth.Close)
	guarded := auth.Guard(sdkHandler())
	source := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/token":
			auth.Config.Handler.ServeHTTP(w, r)
		case r.Header.Get("Authorization") == "":
			w.WriteHeader(http.StatusUnauthorized)
		default:
			guarded.ServeHTTP(w, r)
		}
	})
	source.Credentials = Credentials{ClientID: mockauth.ClientID, ClientSecret: mockauth.ClientSecret}
	mustConnect(t, source)
}
