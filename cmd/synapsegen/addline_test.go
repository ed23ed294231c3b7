package main

import (
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/project/projectfile"
)

func TestAddLine(t *testing.T) {
	for _, c := range []struct {
		tool, command string
		file          projectfile.File
		want          string
	}{
		{tool: "a", command: "go run . stdio --read-only", want: "a -- go run . stdio --read-only"},
		{tool: "it's $(a)", command: "./a;b", want: `'it'\''s $(a)' -- './a;b'`},
		{tool: "a", command: "go run .", file: projectfile.File{Command: []string{"go", "run", "."}}, want: "a"},
		{tool: "a", file: projectfile.File{URL: "http://localhost/?key=k", Header: []string{"Key: k"}}, want: "a"},
		{tool: "a", want: "a -- COMMAND"},
		{tool: "a", command: "go run . --key k", want: "a -- COMMAND"},
		{tool: "a", command: "go run . --key=k", want: "a -- COMMAND"},
		{tool: "a", command: "env KEY=k ./server", want: "a -- COMMAND"},
	} {
		if got := addLine(c.tool, &c.file, strings.Fields(c.command)); got != "synapsegen add "+c.want {
			t.Errorf("got %s, want synapsegen add %s", got, c.want)
		}
	}
	if got := addLine("a\x1b\n", &projectfile.File{}, nil); strings.ContainsAny(got, "\x1b\n") {
		t.Errorf("%q has a control character", got)
	}
}
