package mcpclient

import (
	"cmp"
	"encoding/base64"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/synapsegen/synapsegen/internal/shared/secret"
)

var errCredential = errors.New("the server's answer holds our token or client secret, which no view or generated file may get")

// secretsOf adds all that a source sends to those that it has declared.
func secretsOf(source Source) *secret.Set {
	s := cmp.Or(source.Secrets, &secret.Set{})
	s.AddCredential(source.Credentials.Token, source.Credentials.ClientSecret)
	for name, values := range source.Header {
		s.Add(values...)
		for _, value := range values {
			_, afterScheme, _ := strings.Cut(value, " ")
			cookies, _ := http.ParseCookie(value)
			switch name {
			case "Authorization":
				s.AddCredential(cmp.Or(afterScheme, value))
			case "Cookie":
				for _, cookie := range cookies {
					s.Add(cookie.Value)
				}
			}
		}
	}
	if address, err := url.Parse(source.URL); err == nil {
		if password, ok := address.User.Password(); ok {
			s.AddCredential(password, base64.StdEncoding.EncodeToString([]byte(address.User.Username()+":"+password)))
		}
		for _, values := range address.Query() {
			s.Add(values...)
		}
	}
	for _, argument := range secret.ArgumentsOf(source.Command) {
		s.Add(argument.Value)
	}
	return s
}

// withhold turns an answer that holds a credential into an error, and changes no other.
func withhold(secrets *secret.Set, response *jsonrpc.Response) {
	if own := new(jsonrpc.Error); errors.As(response.Error, &own) && secrets.CredentialIn(encode(own)) {
		response.Error = &jsonrpc.Error{Code: own.Code, Message: secrets.Mask(own.Message)}
	} else if secrets.CredentialIn(response.Result) {
		response.Result, response.Error = nil, errCredential
	}
}
