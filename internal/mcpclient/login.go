package mcpclient

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/auth/extauth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/oauth2"

	"github.com/synapsegen/synapsegen/internal/shared/secret"
)

// Credentials are a bearer token, or a client that the authorization server knows. Each may be empty.
type Credentials struct{ Token, ClientID, ClientSecret string }

func (c Credentials) client() *oauthex.ClientCredentials {
	if c.ClientID == "" {
		return nil
	}
	client := &oauthex.ClientCredentials{ClientID: c.ClientID}
	if c.ClientSecret != "" {
		client.ClientSecretAuth = &oauthex.ClientSecretAuth{ClientSecret: c.ClientSecret}
	}
	return client
}

// A Login gets and renews the tokens for one server, and keeps them in memory only. It is safe for concurrent use.
type Login struct {
	credentials Credentials
	resource    url.URL
	query       string // of the server's URL, with its "?"
	secrets     *secret.Set
	challenge   atomic.Pointer[http.Response] // the refusal that a new token would answer

	mu      sync.Mutex // held while a token is fetched, so that a refresh token is used once
	token   *oauth2.Token
	refresh func(refreshToken string) (*oauth2.Token, error) // set once the user has signed in
	scopes  []string                                         // those that the user has been asked for
	machine *extauth.ClientCredentialsHandler                // nil without a client secret
}

// NewLogin starts with the source's credentials.
func NewLogin(source Source) *Login {
	l := &Login{credentials: source.Credentials, secrets: secretsOf(source)}
	if address, err := url.Parse(source.URL); err == nil { // the user and the query are not for the authorization server
		l.resource = url.URL{Scheme: address.Scheme, Host: address.Host, Path: address.Path, RawPath: address.RawPath}
		l.query = (&url.URL{RawQuery: address.RawQuery}).String()
	}
	if token := source.Credentials.Token; token != "" {
		l.token = &oauth2.Token{AccessToken: token}
	}
	config := &extauth.ClientCredentialsHandlerConfig{Credentials: l.credentials.client(), HTTPClient: authClient}
	// This fails only if there is no client with a secret.
	l.machine, _ = extauth.NewClientCredentialsHandler(config)
	return l
}

// Secrets returns the source's secrets, with the tokens so far.
func (l *Login) Secrets() *secret.Set { return l.secrets }

// Wanted reports whether the server has asked for a token that only signing in can give.
func (l *Login) Wanted() bool { return l.challenge.Load() != nil } //nolint:bodyclose // it has no body

// send makes a request with the current token, and once more with a new one if that is refused.
func (l *Login) send(req *http.Request) (response *http.Response, denial, err error) {
	used := l.current()
	if response, err = sendWith(req, used); err != nil || !wantsToken(response) {
		if challenge := l.challenge.Load(); err == nil && response.StatusCode == http.StatusOK && challenge != nil &&
			challenge.StatusCode == http.StatusUnauthorized && used != nil && req.Method == http.MethodPost {
			l.challenge.CompareAndSwap(challenge, nil) // the token is good after all
		}
		return response, nil, err
	}
	challenge := &http.Response{StatusCode: response.StatusCode, Header: response.Header.Clone(), Body: http.NoBody}
	fresh, denial := l.renew(req.Context(), used, challenge)
	if fresh != nil {
		_ = response.Body.Close()
		if req = req.Clone(req.Context()); req.GetBody != nil {
			req.Body, _ = req.GetBody() // it is in memory
		}
		if response, err = sendWith(req, fresh); err != nil || !wantsToken(response) {
			return response, nil, err
		}
		denial = errors.New("the server refuses the token that its authorization server has just issued")
	}
	if req.Method == http.MethodPost || used == nil { // some servers refuse any token on the stream
		l.challenge.Store(challenge)
	}
	return response, denial, nil
}

func sendWith(req *http.Request, token *oauth2.Token) (*http.Response, error) {
	if token != nil {
		req.Header.Set("Authorization", "Bearer "+token.AccessToken)
	}
	return connections.RoundTrip(req)
}

func wantsToken(response *http.Response) bool {
	if response.StatusCode != http.StatusForbidden {
		return response.StatusCode == http.StatusUnauthorized
	}
	challenges, _ := oauthex.ParseWWWAuthenticate(response.Header.Values("WWW-Authenticate"))
	return slices.ContainsFunc(challenges, func(c oauthex.Challenge) bool { return c.Params["error"] == "insufficient_scope" })
}

func (l *Login) current() *oauth2.Token {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.token
}

// renew returns a token in place of one that the server has refused, or nil. The server is the judge
// of when a token has expired, since not every token says.
func (l *Login) renew(ctx context.Context, refused *oauth2.Token, challenge *http.Response) (token *oauth2.Token, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.token != refused: // another request has renewed it
		return l.token, nil
	case l.refresh != nil:
		if refused.RefreshToken == "" || challenge.StatusCode == http.StatusForbidden { // refreshing adds no scope
			return nil, nil
		}
		if token, err = l.refresh(refused.RefreshToken); err != nil {
			return nil, l.explain("the token could not be refreshed", err)
		}
	case l.machine != nil:
		if token, err = l.asClient(ctx, challenge); err != nil {
			return nil, l.explain("the client credentials gave no token", err)
		}
	default:
		return nil, nil
	}
	l.keep(token)
	return token, nil
}

func (l *Login) asClient(ctx context.Context, challenge *http.Response) (*oauth2.Token, error) {
	if err := l.authorize(ctx, l.machine, challenge); err != nil {
		return nil, err
	}
	source, err := l.machine.TokenSource(ctx)
	if err != nil {
		return nil, err
	}
	return source.Token()
}

// keep needs l.mu held.
func (l *Login) keep(token *oauth2.Token) {
	l.secrets.AddCredential(token.AccessToken, token.RefreshToken)
	l.token = token
	l.challenge.Store(nil)
}

// explain leaves out the body of a token endpoint's answer, which may quote secrets that only go-sdk has seen.
func (l *Login) explain(what string, err error) error {
	why := err.Error()
	if refusal := new(oauth2.RetrieveError); errors.As(err, &refusal) {
		why = fmt.Sprintf("the authorization server answered HTTP %d", refusal.Response.StatusCode)
		if refusal.ErrorCode != "" {
			why += ", " + refusal.ErrorCode
		}
	}
	return fmt.Errorf("%s: %.500s", what, redact(l.secrets.Mask(why)))
}
