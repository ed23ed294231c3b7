package projectfile

import (
	"cmp"
	"net/http"
	"os"
	"regexp"
	"strings"

	"github.com/synapsegen/synapsegen/internal/hosting/mcpclient"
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
		Unauthorized: "give credentials in " + Name + ", as in header: " + examples["header"],
	}
	for _, header := range f.Header {
		name, value, ok := strings.Cut(header, ":")
		if !ok {
			problems = append(problems, f.Problem("header", `a header has the form "Name: value"`, ""))
		}
		s.Header.Add(strings.TrimSpace(name), strings.TrimSpace(f.expand("header", value, &problems)))
	}
	return s, problems.Err()
}

// variable leaves a bare $ alone, which os.Expand would not.
var variable = regexp.MustCompile(`\$\{\w+\}`)

func (f *File) expand(key, text string, problems *problem.List) string {
	return variable.ReplaceAllStringFunc(text, func(use string) string {
		name := strings.Trim(use, "${}")
		value := os.Getenv(name)
		if value == "" {
			*problems = append(*problems, f.Problem(key, key+" needs the environment variable "+name+", which is not set", ""))
		}
		return value
	})
}

// FirstHost returns the host for a command that uses only one, or "" for the default.
func (f *File) FirstHost() string { return cmp.Or(f.Host...) }
