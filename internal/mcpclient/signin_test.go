package mcpclient

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

// refused returns a sign-in for a source whose server has asked for one.
func refused(t *testing.T, source Source) *SignIn {
	t.Helper()
	source.Login = NewLogin(source)
	if _, err := Connect(t.Context(), source, names); FaultOf(err) != Unauthorized {
		t.Fatalf("with no token: %v", err)
	}
	return NewSignIn(source.Login, "http://127.0.0.1/back")
}

func TestAnErrorIsShownOnlyFromTheIssuer(t *testing.T) {
	auth, source := locked(t)
	signIn := refused(t, source)
	for iss, want := range map[string]string{
		auth.URL: "access_denied: call us", auth.URL + "/other": "does not match", "": "none was received",
	} {
		query := url.Values{"state": allow(t, signIn)["state"], "iss": {iss}, "error": {"access_denied"}, "error_description": {"call us"}}
		got := fmt.Sprint(signIn.Finish(query))
		if !strings.Contains(got, want) || strings.Contains(got, "call us") != (iss == auth.URL) {
			t.Errorf("from %q: %s", iss, got)
		}
	}
}

func TestAForgottenClientRegistersAgain(t *testing.T) {
	auth, source := locked(t)
	signIn := refused(t, source)
	source.Login = signIn.login
	for range 2 {
		if err := signIn.Finish(allow(t, signIn)); err != nil {
			t.Fatal(err)
		}
		auth.Forget()
		_, err := Connect(t.Context(), source, names)
		testkit.WantAll(t, err, "could not be refreshed")
	}
}

func TestMoreScopeKeepsTheEarlier(t *testing.T) {
	_, source := locked(t)
	signIn := refused(t, source)
	lacks := func(scope string) {
		header := http.Header{"Www-Authenticate": {`Bearer error="insufficient_scope", scope="` + scope + `"`}}
		signIn.login.challenge.Store(&http.Response{StatusCode: http.StatusForbidden, Header: header, Body: http.NoBody})
	}
	lacks("read")
	if err := signIn.Finish(allow(t, signIn)); err != nil {
		t.Fatal(err)
	}
	lacks("write")
	address, _ := signIn.Begin(t.Context())
	if !strings.Contains(address, "scope=read+write&") && !strings.Contains(address, "scope=write+read&") {
		t.Errorf("it asks for %s", address)
	}
}

func TestAServerThatRegistersNoClients(t *testing.T) {
	source := serve(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) })
	_, err := refused(t, source).Begin(t.Context())
	testkit.WantAll(t, err, "--client-id", "metadata document")
}
