// Package goruntime is the part of the generated Go package that is the same for every spec. Each file
// but this one is copied into the user's package.
package goruntime

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
)

// These stand in for the tables that are generated from the spec.
var (
	methods map[Method]methodInfo
	unions  unionTable

	_, _ = reply[Empty], decodeResult[Empty] // the generated requests call them
)

//go:embed *.go
var sources embed.FS

// Files returns the files to copy, by name.
func Files() map[string][]byte {
	entries, _ := sources.ReadDir(".")
	files := map[string][]byte{}
	for _, entry := range slices.DeleteFunc(entries, staysHere) {
		files[entry.Name()], _ = sources.ReadFile(entry.Name())
	}
	return files
}

func staysHere(entry fs.DirEntry) bool {
	return entry.Name() == "goruntime.go" || strings.HasSuffix(entry.Name(), "_test.go")
}

// CSPFault is cspFault for our own commands, which must judge an entry as the generated Go does.
func CSPFault(entry string) (fault string, warning bool) { return cspFault(entry) }

// CSPHeader is cspHeader for our own commands.
func CSPHeader(connect, resource, frame, baseURI []string) string {
	return cspHeader(connect, resource, frame, baseURI)
}
