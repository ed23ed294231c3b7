package mcpclient

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

// authClient talks to authorization servers. go-sdk limits where it may be sent and redirected, but only
// while its transport is a plain *http.Transport. So Proxy is the one place to step in.
var authClient = &http.Client{Timeout: 30 * time.Second, Transport: &http.Transport{
	IdleConnTimeout: time.Minute,
	Proxy: func(req *http.Request) (*url.URL, error) {
		if req.Context().Value(notIssuerKey{}) == origin(req.URL) && req.URL.Path == "/.well-known/oauth-authorization-server" {
			return nil, errors.New("the resource's metadata could not be read again")
		}
		req.Header.Del("Referer") // after a redirect it holds the URL's query
		return http.ProxyFromEnvironment(req)
	},
}}

// notIssuerKey holds the origin of an MCP server that has named another authorization server.
type notIssuerKey struct{}

// An authorizer is go-sdk's handler of one grant.
type authorizer interface {
	Authorize(context.Context, *http.Request, *http.Response) error
}

// authorize reads the resource's metadata before the handler does. go-sdk wants the exact URL in it, and after any
// fault it takes the MCP server for the authorization server, which is right only for one that has no metadata.
func (l *Login) authorize(ctx context.Context, handler authorizer, challenge *http.Response) error {
	address, metadata, err := l.findMetadata(ctx, challenge)
	if err != nil {
		return err
	} else if metadata == nil {
		return handler.Authorize(ctx, &http.Request{URL: &l.resource}, challenge)
	}
	resource, _ := url.Parse(metadata.Resource) // covers has parsed it
	root := &url.URL{Scheme: resource.Scheme, Host: resource.Host}
	if !slices.ContainsFunc(metadata.AuthorizationServers, func(issuer string) bool { return covers(issuer, root) }) {
		ctx = context.WithValue(ctx, notIssuerKey{}, origin(resource))
	}
	challenges := append([]string{fmt.Sprintf("Bearer resource_metadata=%q", address)}, challenge.Header.Values("WWW-Authenticate")...)
	found := &http.Response{StatusCode: challenge.StatusCode, Header: http.Header{"Www-Authenticate": challenges}, Body: http.NoBody}
	return handler.Authorize(ctx, &http.Request{URL: resource}, found)
}

// findMetadata looks where the challenge says, and then in the well-known places. It returns nil if the server has none.
func (l *Login) findMetadata(ctx context.Context, challenge *http.Response) (string, *oauthex.ProtectedResourceMetadata, error) {
	wellKnown := origin(&l.resource) + "/.well-known/oauth-protected-resource"
	places := slices.Compact([]string{wellKnown + strings.TrimSuffix(l.resource.EscapedPath(), "/") + l.query, wellKnown})
	challenges, _ := oauthex.ParseWWWAuthenticate(challenge.Header.Values("WWW-Authenticate")) // the handler reports a bad one
	named := slices.IndexFunc(challenges, func(c oauthex.Challenge) bool { return c.Params["resource_metadata"] != "" })
	if named >= 0 {
		places = slices.Insert(places, 0, challenges[named].Params["resource_metadata"])
	}
	var fault error
	for _, address := range places {
		metadata, err := l.readMetadata(ctx, address)
		if err == nil {
			return address, metadata, nil
		}
		absent := strings.Contains(err.Error(), "bad status 4") || strings.Contains(err.Error(), `bad content type "text/html`)
		if !absent {
			return "", nil, err
		} else if named >= 0 {
			fault = cmp.Or(fault, err)
		}
	}
	return "", nil, fault
}

// readMetadata goes through go-sdk for its limits on addresses, though that tells what it found only in the
// words of an error. Words that we do not know are a refusal.
func (l *Login) readMetadata(ctx context.Context, address string) (*oauthex.ProtectedResourceMetadata, error) {
	metadata, err := oauthex.GetProtectedResourceMetadata(ctx, address, l.resource.String(), authClient)
	_, mismatch, _ := strings.Cut(fmt.Sprint(err), "got metadata resource ")
	var resource string
	if n, _ := fmt.Sscanf(mismatch, "%q", &resource); n == 0 {
		return metadata, err
	}
	if !covers(resource, &l.resource) {
		return nil, fmt.Errorf("the server's metadata is for the resource %q, which does not cover %q", resource, &l.resource)
	}
	return oauthex.GetProtectedResourceMetadata(ctx, address, resource, authClient)
}

// covers is the rule of the official TypeScript client: the server's origin, and its path or one above it.
func covers(resource string, server *url.URL) bool {
	u, err := url.Parse(resource)
	if err != nil || origin(u) != origin(server) {
		return false
	}
	above, path := u.EscapedPath(), cmp.Or(server.EscapedPath(), "/")
	return above == path || strings.HasPrefix(path, strings.TrimSuffix(above, "/")+"/")
}

func origin(u *url.URL) string {
	usualPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), usualPort)
}
