package mcpclient

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/shared/secret"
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
	for id, registration := range map[string]string{"": "register ", mockauth.ClientID: "", mockauth.ClientDocument: ""} {
		auth, source := locked(t)
		source.Credentials.ClientID = id
		source.Login = NewLogin(source)
		signIn := NewSignIn(source.Login, source.URL+"/back")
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
		testkit.WantAll(t, err, "HTTP 401", secret.Masked, "could not be refreshed")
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

func TestDataIsUnchangedOrRefused(t *testing.T) {
	server := mcp.NewServer(&mcp.Implementation{Name: "echo"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "echo"}, func(_ context.Context, _ *mcp.CallToolRequest, in map[string]string) (*mcp.CallToolResult, any, error) {
		if in["fail"] != "" {
			return nil, nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "no " + in["fail"], Data: encode(in)}
		}
		return nil, in, nil
	})
	source := serve(t, mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil).ServeHTTP)
	source.URL = strings.Replace(source.URL, "//", "//me:hush-password@", 1) + "?keyword=forecast"
	source.Header = http.Header{"X-Author": {"Anderson"}, "Authorization": {"Basic hush-basic"}, "Cookie": {"a=1; b=crumbled"}}
	source.Credentials = Credentials{Token: "hush-token", ClientSecret: "hush-client"}
	s := mustConnect(t, source)
	echo := func(key, text string) (json.RawMessage, error) {
		return s.Call(t.Context(), "tools/call", encode(map[string]any{"name": "echo", "arguments": map[string]string{key: text}}))
	}

	const plain = "forecast Anderson crumbled"
	result, _ := echo("say", plain)
	testkit.WantAll(t, string(result), plain)
	testkit.WantAll(t, s.explain(plain), ": [redacted] [redacted] [redacted]")
	for _, credential := range []string{"hush-password", "hush-basic", "hush-token", "hush-client"} {
		if result, err := echo("say", credential); result != nil || !errors.Is(err, errCredential) {
			t.Errorf("%s gave %s, %v", credential, result, err)
		}
		_, err := echo("fail", credential)
		testkit.WantAll(t, err, "no [redacted]")
		wantNoSecret(t, string(encode(err)))
	}
}
