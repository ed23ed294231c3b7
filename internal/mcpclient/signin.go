package mcpclient

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
)

// ErrNoSuchSignIn is a return from an authorization server that answers no sign-in under way.
var ErrNoSuchSignIn = errors.New("this sign-in is over, or was not started here")

// A SignIn gets a Login its token through the user's browser. It is safe for concurrent use.
type SignIn struct {
	login    *Login
	redirect string

	mu      sync.Mutex
	waiting *attempt
}

// An attempt is one visit to the authorization server. Each registers anew, since a server that has
// forgotten a client tells only the user, and never sends the browser back.
type attempt struct {
	login           *Login
	client          http.Client
	address         chan string
	state, resource string
	returned        chan url.Values
	refusal         error // the one that the browser came back with
	done            chan error
	abandon         context.CancelFunc
}

// NewSignIn takes the address to which the authorization server sends the browser back.
func NewSignIn(login *Login, redirect string) *SignIn {
	return &SignIn{login: login, redirect: redirect}
}

// Begin returns the address to send the browser to. The attempt lasts until ctx ends, or another begins.
func (s *SignIn) Begin(ctx context.Context) (string, error) {
	challenge := s.login.challenge.Load() //nolint:bodyclose // it has no body
	if challenge == nil {
		return "", errors.New("the server has not asked for a sign-in")
	}
	a := &attempt{
		login: s.login, client: *authClient,
		address: make(chan string, 1), returned: make(chan url.Values, 1), done: make(chan error, 1),
	}
	ctx, a.abandon = context.WithCancel(ctx)
	go func() {
		defer a.abandon()
		err := a.run(ctx, s.redirect, challenge)
		if err != nil {
			err = s.login.explain("signing in failed", err)
		}
		a.done <- err
	}()
	select {
	case err := <-a.done:
		if err != nil && s.login.credentials.ClientID == "" && strings.Contains(err.Error(), "regist") { // go-sdk's errors have no types
			err = fmt.Errorf("%w. If it registers no clients, give --client-id the id of one that you have registered, "+
				"or the URL of a client's metadata document", err)
		}
		return "", err
	case address := <-a.address:
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.waiting != nil {
			s.waiting.abandon()
		}
		s.waiting = a
		return address, nil
	}
}

// Finish takes the query with which the browser came back. One with another state leaves the attempt waiting.
func (s *SignIn) Finish(query url.Values) error {
	s.mu.Lock()
	a := s.waiting
	if a == nil || query.Get("state") != a.state {
		s.mu.Unlock()
		return ErrNoSuchSignIn
	}
	s.waiting = nil
	s.mu.Unlock()
	a.returned <- query
	return <-a.done
}

func (a *attempt) run(ctx context.Context, redirect string, challenge *http.Response) error {
	handler, err := auth.NewAuthorizationCodeHandler(&auth.AuthorizationCodeHandlerConfig{
		PreregisteredClient: a.login.credentials.client(), // the URL of a metadata document is sent like any other id
		DynamicClientRegistrationConfig: &auth.DynamicClientRegistrationConfig{Metadata: &oauthex.ClientRegistrationMetadata{
			ClientName:              "synapsegen preview",
			RedirectURIs:            []string{redirect},
			GrantTypes:              []string{"authorization_code", "refresh_token"},
			ResponseTypes:           []string{"code"},
			TokenEndpointAuthMethod: "none",
		}},
		RequestRefreshToken:      true,
		AcceptUnadvertisedIss:    true, // it must still match
		Client:                   &a.client,
		ScopeFilter:              a.login.withEarlierScopes,
		AuthorizationCodeFetcher: a.fetchCode,
		NewTokenSource:           a.signedIn,
	})
	if err != nil {
		return err
	}
	if err = a.login.authorize(ctx, handler, challenge); a.refusal != nil && errors.Is(err, context.Canceled) {
		return a.refusal
	}
	return err
}

func (l *Login) withEarlierScopes(scopes []string) []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Concat(l.scopes, scopes) // go-sdk drops repeats
}

func (a *attempt) fetchCode(ctx context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
	address, err := url.Parse(args.URL)
	if err != nil || address.Scheme != "https" && address.Scheme != "http" {
		return nil, errors.New("the authorization endpoint is not a web address")
	}
	a.state, a.resource = address.Query().Get("state"), address.Query().Get("resource")
	a.client.Transport = noEmptySecret{} // discovery is over, which needed the plain transport
	a.address <- args.URL
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case query := <-a.returned:
		if query.Has("error") { // go-sdk goes on to check who sent it, and then finds the attempt cancelled
			a.refusal = errors.New(strings.TrimSuffix(query.Get("error")+": "+query.Get("error_description"), ": "))
			a.abandon()
		}
		a.login.secrets.AddCredential(query.Get("code"))
		return &auth.AuthorizationResult{Code: query.Get("code"), State: query.Get("state"), Iss: query.Get("iss")}, nil
	}
}

// signedIn keeps what a refresh needs. ctx holds the HTTP client for it.
func (a *attempt) signedIn(ctx context.Context, config *oauth2.Config, token *oauth2.Token) (oauth2.TokenSource, error) {
	l := a.login
	l.secrets.AddCredential(config.ClientSecret)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.scopes = config.Scopes
	l.refresh = func(refreshToken string) (*oauth2.Token, error) { // config's own refresh cannot carry a resource
		return (&clientcredentials.Config{
			ClientID: config.ClientID, ClientSecret: config.ClientSecret, TokenURL: config.Endpoint.TokenURL, AuthStyle: config.Endpoint.AuthStyle,
			EndpointParams: url.Values{"grant_type": {"refresh_token"}, "refresh_token": {refreshToken}, "resource": {a.resource}},
		}).Token(ctx)
	}
	l.keep(token)
	return oauth2.StaticTokenSource(token), nil
}

// noEmptySecret moves the id of a client that has no secret from the Basic header, where go-sdk may put it, to the form.
type noEmptySecret struct{}

func (noEmptySecret) RoundTrip(req *http.Request) (*http.Response, error) {
	if id, secret, basic := req.BasicAuth(); basic && secret == "" {
		field := "client_id=" + id + "&" // oauth2 has escaped it
		req = req.Clone(req.Context())
		req.Header.Del("Authorization")
		req.Body, req.GetBody = io.NopCloser(io.MultiReader(strings.NewReader(field), req.Body)), nil
		req.ContentLength += int64(len(field))
	}
	return connections.RoundTrip(req)
}
