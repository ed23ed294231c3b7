package projectfile

import (
	"cmp"
	"maps"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/synapsegen/synapsegen/internal/mcpclient"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
	"github.com/synapsegen/synapsegen/internal/shared/secret"
)

// HasServer reports whether the file says how to reach a running server.
func (f *File) HasServer() bool { return f.URL != "" || f.Command != nil }

// Source returns the way to the file's server. The environment is read only now, so that a command
// which talks to no server needs no secret. Even with an error, it has the Secrets that are set.
func (f *File) Source() (mcpclient.Source, error) {
	var problems problem.List
	s := mcpclient.Source{Header: http.Header{}, Dir: f.Dir, Timeout: f.Timeout, Secrets: &secret.Set{}}
	expand := func(key, text string) string {
		text, unset := s.Secrets.Expand(text)
		for _, name := range unset {
			problems = append(problems, f.Problem(key, key+" needs the environment variable "+name+", which is not set", ""))
		}
		return text
	}
	trimmed := func(key, text string) string { return strings.TrimSpace(expand(key, text)) }

	s.Name, s.URL = cmp.Or(f.URL, strings.Join(f.Command, " ")), trimmed("url", f.URL)
	for _, word := range f.Command {
		if isScript(word) {
			s.Secrets.Expand(word)
		} else {
			word = expand("command", word)
		}
		s.Command = append(s.Command, word)
	}
	for _, name := range slices.Sorted(maps.Keys(f.Env)) {
		s.Env = append(s.Env, name+"="+expand("env", f.Env[name]))
	}
	for _, header := range f.Header {
		name, value, ok := strings.Cut(header, ":")
		if !ok {
			problems = append(problems, f.Problem("header", `a header has the form "Name: value"`, ""))
		}
		s.Header.Add(strings.TrimSpace(name), trimmed("header", value))
	}
	s.Credentials = mcpclient.Credentials{
		Token:        trimmed("token", f.Token),
		ClientID:     trimmed("client-id", f.ClientID),
		ClientSecret: trimmed("client-secret", f.ClientSecret),
	}
	s.Advice = mcpclient.Advice{
		Timeout:      "the key timeout in " + Name + " allows longer",
		Unauthorized: "give credentials in " + Name + ", as token: ${TOKEN}, or as client-id: ID and client-secret: ${SECRET}",
	}
	return s, problems.Err()
}

// isScript holds for a word of a command that is for a shell, which expands its own variables. A value
// that we put there would be read as code.
func isScript(word string) bool { return strings.ContainsFunc(word, unicode.IsSpace) }

func (f *File) checkServer() error {
	switch {
	case f.URL != "" && f.Command != nil:
		return f.Problem("url", "command and url both say where the server is", "Keep one of them.")
	case f.URL != "" && f.Env != nil:
		return f.Problem("env", "env goes with command", "")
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
	return slices.DeleteFunc(slices.Clone(f.Host), func(ref string) bool { return !IsHostFile(ref) })
}

// IsHostFile reports whether a value of host is a path. It goes by the spelling alone, so that no
// file that happens to be there can take the place of a built-in profile.
func IsHostFile(ref string) bool {
	return strings.ContainsAny(ref, `/\`) || strings.EqualFold(filepath.Ext(ref), ".json")
}
