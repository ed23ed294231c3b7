// Package mockauth is an OAuth authorization server for tests, and the guard of the MCP server that trusts it.
package mockauth

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"

	"golang.org/x/oauth2"
)

// The client that is registered from the start. Every secret, code and token holds Mark.
const (
	Mark         = "hush"
	ClientID     = "known"
	ClientSecret = Mark + "-client/secret"
	// ClientDocument is the id of a client that has a metadata document. Nothing fetches it.
	ClientDocument = "https://client.example/metadata.json"
)

// A Server has an origin of its own. Its refresh tokens and codes work once, and only for the resource that they
// were issued for. It names no way for a client to authenticate, which leads libraries to try a Basic header.
type Server struct {
	*httptest.Server
	access, refresh, codes, redirects sync.Map

	mu     sync.Mutex
	grants []string
}

// New starts a server, which the caller closes.
func New() *Server {
	s, mux := &Server{}, http.NewServeMux()
	mux.HandleFunc("GET /.well-known/oauth-authorization-server", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, object{
			"issuer": s.URL, "authorization_endpoint": s.URL + "/authorize",
			"token_endpoint": s.URL + "/token", "registration_endpoint": s.URL + "/register",
			"code_challenge_methods_supported": []string{"S256"}, "client_id_metadata_document_supported": true,
			"authorization_response_iss_parameter_supported": true,
		})
	})
	mux.HandleFunc("POST /register", s.register)
	mux.HandleFunc("GET /authorize", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><form method="post"><button id="allow">Allow</button>`+
			`<button id="deny" name="deny" value="1">Deny</button></form>`)
	})
	mux.HandleFunc("POST /authorize", s.authorize)
	mux.HandleFunc("POST /token", s.token)
	s.Server = httptest.NewServer(mux)
	return s
}

type object = map[string]any

func reply(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func issue(into *sync.Map, value any) string {
	secret := Mark + "/" + rand.Text()
	into.Store(secret, value)
	return secret
}

// Token issues an access token.
func (s *Server) Token() string { return issue(&s.access, true) }

// Expire ends every access token.
func (s *Server) Expire() { s.access.Clear() }

// Revoke ends every refresh token too.
func (s *Server) Revoke() {
	s.refresh.Clear()
	s.Expire()
}

// Forget ends every registration too.
func (s *Server) Forget() {
	s.redirects.Clear()
	s.Revoke()
}

// Grants lists the registrations, the grants that gave a token, and each Basic header that had no secret.
func (s *Server) Grants() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.Join(s.grants, " ")
}

func (s *Server) note(grant string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.grants = append(s.grants, grant)
}

func (s *Server) register(w http.ResponseWriter, r *http.Request) {
	var client struct {
		Redirects []string `json:"redirect_uris"`
	}
	_ = json.NewDecoder(r.Body).Decode(&client)
	id := rand.Text()
	s.redirects.Store(id, strings.Join(client.Redirects, " "))
	s.note("register")
	reply(w, http.StatusCreated, object{"client_id": id, "redirect_uris": client.Redirects})
}

func (s *Server) authorize(w http.ResponseWriter, r *http.Request) {
	id, redirect := r.FormValue("client_id"), r.FormValue("redirect_uri")
	registered, _ := s.redirects.Load(id)
	if id != ClientID && id != ClientDocument && registered != redirect || r.FormValue("resource") == "" {
		http.Error(w, "unknown client, or no resource", http.StatusBadRequest)
		return
	}
	back := url.Values{"state": {r.FormValue("state")}, "iss": {s.URL}}
	if r.FormValue("deny") != "" {
		back.Set("error", "access_denied")
	} else {
		back.Set("code", issue(&s.codes, permit{id, r.FormValue("resource"), r.FormValue("code_challenge")}))
	}
	http.Redirect(w, r, redirect+"?"+back.Encode(), http.StatusFound)
}

// A permit is what a code or a refresh token is bound to.
type permit struct{ client, resource, challenge string }

func (s *Server) token(w http.ResponseWriter, r *http.Request) {
	grant, valid := r.FormValue("grant_type"), false
	if _, secret, basic := r.BasicAuth(); basic && secret == "" {
		s.note("empty-basic")
	}
	asked := permit{client: r.PostFormValue("client_id"), resource: r.FormValue("resource")}
	switch grant {
	case "authorization_code":
		given, _ := s.codes.LoadAndDelete(r.FormValue("code"))
		valid = given == permit{asked.client, asked.resource, oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier"))}
	case "refresh_token":
		given, _ := s.refresh.LoadAndDelete(r.FormValue("refresh_token"))
		valid = given == asked
	case "client_credentials":
		valid = r.FormValue("client_id") == ClientID && r.FormValue("client_secret") == ClientSecret
	}
	if !valid {
		reply(w, http.StatusBadRequest, object{"error": "invalid_grant", "error_description": fmt.Sprint("refused ", r.Form)})
		return
	}
	s.note(grant)
	reply(w, http.StatusOK, object{
		"access_token":  s.Token(),
		"refresh_token": issue(&s.refresh, asked),
		"token_type":    "Bearer",
		"expires_in":    3600,
	})
}

// Guard lets through the requests that have a live token, and quotes any other token back.
func (s *Server) Guard(next http.Handler) http.Handler {
	const metadata = "/.well-known/oauth-protected-resource"
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		token := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
		if _, live := s.access.Load(token); live {
			next.ServeHTTP(w, r)
		} else if r.URL.Path == metadata {
			reply(w, http.StatusOK, object{"resource": "http://" + r.Host, "authorization_servers": []string{s.URL}})
		} else {
			w.Header().Set("WWW-Authenticate", fmt.Sprintf(`Bearer resource_metadata="http://%s%s"`, r.Host, metadata))
			http.Error(w, fmt.Sprintf("the token %q is not valid", token), http.StatusUnauthorized)
		}
	})
}
