package projectfile

import (
	"cmp"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/synapsegen/synapsegen/internal/hosting/mcpclient"
	"github.com/synapsegen/synapsegen/internal/hosting/profile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// HasServer reports whether the file says how to reach a running server.
func (f *File) HasServer() bool { return f.URL != "" || f.Command != nil }

// Source returns the way to the file's server. The environment is read only now, so that a command
// which talks to no server needs no secret.
func (f *File) Source() (mcpclient.Source, error) {
	var problems problem.List
	s := mcpclient.Source{URL: f.expand("url", f.URL, &problems), Header: http.Header{}, Command: f.Command, Dir: f.Dir, Timeout: f.Timeout}
	s.Advice = mcpclient.Advice{
		Timeout:      "the key timeout in " + Name + " allows longer",
		Unauthorized: "give credentials in " + Name + ", as token: ${TOKEN}, or as client-id: ID and client-secret: ${SECRET}",
	}
	s.Credentials = mcpclient.Credentials{
		Token:        f.expand("token", f.Token, &problems),
		ClientID:     f.expand("client-id", f.ClientID, &problems),
		ClientSecret: f.expand("client-secret", f.ClientSecret, &problems),
	}
	for _, header := range f.Header {
		name, value, ok := strings.Cut(header, ":")
		if !ok {
			problems = append(problems, f.Problem("header", `a header has the form "Name: value"`, ""))
		}
		s.Header.Add(strings.TrimSpace(name), f.expand("header", value, &problems))
	}
	return s, problems.Err()
}

// variable leaves a bare $ alone, which os.Expand would not.
var variable = regexp.MustCompile(`\$\{\w+\}`)

// Expand replaces each ${NAME} from the environment, and tells unset of each that has no value.
func Expand(text string, unset func(name string)) string {
	return variable.ReplaceAllStringFunc(text, func(use string) string {
		name := strings.Trim(use, "${}")
		value := os.Getenv(name)
		if value == "" {
			unset(name)
		}
		return value
	})
}

func (f *File) expand(key, text string, problems *problem.List) string {
	return strings.TrimSpace(Expand(text, func(name string) {
		*problems = append(*problems, f.Problem(key, key+" needs the environment variable "+name+", which is not set", ""))
	}))
}

func (f *File) checkCredentials() error {
	switch {
	case f.URL == "" && f.Header != nil:
		return f.Problem("header", "header goes with url", "")
	case f.URL == "" && f.Token != "":
		return f.Problem("token", "token goes with url", "")
	case f.URL == "" && f.ClientID != "":
		return f.Problem("client-id", "client-id goes with url", "")
	case f.ClientID == "" && f.ClientSecret != "":
		return f.Problem("client-secret", "client-secret goes with client-id", "")
	case f.Token != "" && f.ClientID != "":
		return f.Problem("token", "token and client-id are two ways to authorize", "Keep one of them.")
	}
	return nil
}

// FirstHost returns the host for a command that uses only one, or "" for the default.
func (f *File) FirstHost() string { return cmp.Or(f.Host...) }

// HostFiles returns the hosts that are files.
func (f *File) HostFiles() []string {
	return slices.DeleteFunc(slices.Clone(f.Host), func(ref string) bool { return !profile.IsFile(ref) })
}
