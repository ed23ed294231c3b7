package mcpclient

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/oauth2"
)

// ErrNoSuchSignIn is a return from an authorization server that answers no sign-in under way.
var ErrNoSuchSignIn = errors.New("this sign-in is over, or was not started here")

// A SignIn gets a Login its token through the user's browser. It is safe for concurrent use.
type SignIn struct {
	login   *Login
	handler *auth.AuthorizationCodeHandler // it remembers the registration, and the scopes granted

	mu      sync.Mutex
	waiting *attempt
}

// An attempt is one visit to the authorization server.
type attempt struct {
	address  chan string
	state    string
	returned chan url.Values
	done     chan error
	abandon  context.CancelFunc
}

type attemptKey struct{}

// NewSignIn takes the address to which the authorization server sends the browser back.
func NewSignIn(login *Login, redirect string) (*SignIn, error) {
	config := &auth.AuthorizationCodeHandlerConfig{
		PreregisteredClient: login.credentials.client(),
		DynamicClientRegistrationConfig: &auth.DynamicClientRegistrationConfig{Metadata: &oauthex.ClientRegistrationMetadata{
			ClientName:              "synapsegen preview",
			RedirectURIs:            []string{redirect},
			GrantTypes:              []string{"authorization_code", "refresh_token"},
			ResponseTypes:           []string{"code"},
			TokenEndpointAuthMethod: "none",
		}},
		RequestRefreshToken:      true,
		AcceptUnadvertisedIss:    true, // it must still match
		Client:                   authClient,
		AuthorizationCodeFetcher: login.fetchCode,
		NewTokenSource:           login.signedIn,
	}
	handler, err := auth.NewAuthorizationCodeHandler(config)
	return &SignIn{login: login, handler: handler}, err
}

// Begin returns the address to send the browser to. The attempt lasts until ctx ends, or another begins.
func (s *SignIn) Begin(ctx context.Context) (string, error) {
	challenge := s.login.challenge.Load() //nolint:bodyclose // it has no body
	if challenge == nil {
		return "", errors.New("the server has not asked for a sign-in")
	}
	a := &attempt{address: make(chan string, 1), returned: make(chan url.Values, 1), done: make(chan error, 1)}
	ctx, a.abandon = context.WithCancel(context.WithValue(ctx, attemptKey{}, a))
	go func() {
		defer a.abandon()
		err := s.handler.Authorize(ctx, &http.Request{URL: &s.login.resource}, challenge)
		if err != nil {
			err = s.login.explain("signing in failed", err)
		}
		a.done <- err
	}()
	select {
	case err := <-a.done:
		if err != nil && s.login.credentials.ClientID == "" { // go-sdk does not say at which step it failed
			err = fmt.Errorf("%w. If it registers no clients, register one yourself, and give its id with --client-id", err)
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

func (l *Login) fetchCode(ctx context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
	a := ctx.Value(attemptKey{}).(*attempt)
	address, err := url.Parse(args.URL)
	if err != nil || address.Scheme != "https" && address.Scheme != "http" {
		return nil, errors.New("the authorization endpoint is not a web address")
	}
	a.state = address.Query().Get("state")
	a.address <- args.URL
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case query := <-a.returned:
		if query.Has("error") {
			return nil, errors.New(strings.TrimSuffix(query.Get("error")+": "+query.Get("error_description"), ": "))
		}
		l.secrets.AddCredential(query.Get("code"))
		return &auth.AuthorizationResult{Code: query.Get("code"), State: query.Get("state"), Iss: query.Get("iss")}, nil
	}
}

// signedIn keeps what a refresh needs. ctx holds the HTTP client for it.
func (l *Login) signedIn(ctx context.Context, config *oauth2.Config, token *oauth2.Token) (oauth2.TokenSource, error) {
	l.secrets.AddCredential(config.ClientSecret)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.config, l.refresh = config, ctx
	l.keep(token)
	return oauth2.StaticTokenSource(token), nil
}
