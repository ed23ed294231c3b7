package mcpclient

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/internal/shared/testkit/mockauth"
)

func sdkHandler() http.Handler {
	server := sdkServer()
	return mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
}

func locked(t *testing.T) (*mockauth.Server, Source) {
	auth := mockauth.New()
	t.Cleanup(auth.Close)
	return auth, serve(t, auth.Guard(sdkHandler()).ServeHTTP)
}

func wantNoSecret(t *testing.T, got any) {
	t.Helper()
	if text := fmt.Sprint(got); strings.Contains(text, mockauth.Mark) {
		t.Errorf("a secret is in %s", text)
	}
}

func TestClientCredentials(t *testing.T) {
	auth, source := locked(t)
	source.URL += "?key=" + mockauth.Mark + "-in-query"
	source.Credentials = Credentials{ClientID: mockauth.ClientID, ClientSecret: mockauth.ClientSecret}
	s := mustConnect(t, source)
	auth.Expire()
	if got := toolNames(t, s); got != "a" || auth.Grants() != "client_credentials client_credentials" {
		t.Errorf("tools %q after the grants %q", got, auth.Grants())
	}
	source.Credentials.ClientSecret += "-wrong"
	_, err := Connect(t.Context(), source, names)
	testkit.WantAll(t, err, "HTTP 401", "the client credentials gave no token", "invalid_grant")
	wantNoSecret(t, err)
}

// allow plays the user, and returns the query with which the browser comes back.
func allow(t *testing.T, signIn *SignIn) url.Values {
	t.Helper()
	address, err := signIn.Begin(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	browser := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := browser.PostForm(address, nil)
	if err != nil {
		t.Fatal(err)
	}
	_ = response.Body.Close()
	back, err := response.Location()
	if err != nil {
		t.Fatal(response.Status)
	}
	return back.Query()
}

func TestSignIn(t *testing.T) {
	for id, registration := range map[string]string{"": "register ", mockauth.ClientID: ""} {
		auth, source := locked(t)
		source.Credentials.ClientID = id
		source.Login = NewLogin(source)
		signIn, _ := NewSignIn(source.Login, source.URL+"/back")
		if _, err := Connect(t.Context(), source, names); FaultOf(err) != Unauthorized || !source.Login.Wanted() {
			t.Fatalf("with no token: %v", err)
		}
		query := allow(t, signIn)
		if err := signIn.Finish(url.Values{"code": query["code"], "state": {"other"}}); !errors.Is(err, ErrNoSuchSignIn) {
			t.Errorf("another state gave %v", err)
		}
		if err := signIn.Finish(query); err != nil || source.Login.Wanted() {
			t.Fatal(err)
		}
		if err := signIn.Finish(query); !errors.Is(err, ErrNoSuchSignIn) {
			t.Errorf("a second return gave %v", err)
		}

		s := mustConnect(t, source)
		auth.Expire()
		var calls sync.WaitGroup
		for range 5 {
			calls.Go(func() {
				if _, err := s.Call(t.Context(), "tools/list", nil); err != nil {
					t.Error(err)
				}
			})
		}
		if calls.Wait(); auth.Grants() != registration+"authorization_code refresh_token" {
			t.Errorf("the grants are %q", auth.Grants())
		}

		auth.Revoke()
		_, err := s.Call(t.Context(), "tools/list", nil)
		testkit.WantAll(t, err, "HTTP 401", hidden, "could not be refreshed")
		wantNoSecret(t, err)
		if err := signIn.Finish(allow(t, signIn)); err != nil || toolNames(t, s) != "a" {
			t.Errorf("signing in again: %v", err)
		}
	}
}

func TestCredentialsStayWithTheirOrigin(t *testing.T) {
	reached := newLatch()
	other := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		wantNoSecret(t, r.Header)
		reached.set()
	})
	handler := sdkHandler()
	source := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet || r.URL.Path == "/moved" {
			http.Redirect(w, r, other.URL, http.StatusTemporaryRedirect)
		} else {
			handler.ServeHTTP(w, r)
		}
	})
	origin := source.URL
	source.URL += "?key=" + mockauth.Mark
	source.Notify = func(string, json.RawMessage) {}
	source.Credentials.Token, source.Header = mockauth.Mark, http.Header{"X-Key": {mockauth.Mark}}
	if mustConnect(t, source); !closesWithin(reached.done, source.Timeout) {
		t.Error("the stream of notifications did not follow its redirect")
	}
	source.URL = origin + "/moved"
	_, err := Connect(t.Context(), source, names)
	testkit.WantAll(t, err, "redirect not followed")
}

func TestEchoedSecrets(t *testing.T) {
	s := secretsOf(Source{
		URL:         "https://me:hush-password@example.com/?api_key=hush-query&region=northwest",
		Header:      http.Header{"X-Api-Key": {"hush/a+b="}, "Authorization": {"Basic hush-basic"}, "Cookie": {"a=1; b=hush-cookie"}, "X-Tenant": {"northwest"}},
		Credentials: Credentials{Token: "123456789", ClientSecret: "short"},
	})
	blob := func(text string) string { return `"` + base64.StdEncoding.EncodeToString([]byte(text)) + `"` }
	for sent, want := range map[string]string{
		`["hush-password hush-query", "hush-basic hush-cookie"]`:  `["[redacted] [redacted]", "[redacted] [redacted]"]`,
		`["hush\/a\u002bb=", "hush%2Fa%2Bb%3D", "\"hush\\/a+b="]`: `["[redacted]", "[redacted]", "\"[redacted]"]`,
		`{"123456789": 123456789, "\u0061": "northwest short"}`:   `{"[redacted]": 123456789, "\u0061": "northwest short"}`,
		blob("<p>hush-query"): blob("<p>[redacted]"),
	} {
		if got := string(s.hideInJSON([]byte(sent))); got != want {
			t.Errorf("%s became %s", sent, got)
		}
	}
}
