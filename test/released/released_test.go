// Package released holds the two promises: programs that were written against the last release keep
// working, and a spec folder of each format opens whole.
//
// To freeze a release, check it out into a folder. Rename the folder in testdata and the constant
// release after its commit, and add what is new to exits.txt, program.ts and program.go.txt. If it has a new
// format of the spec folder, vendor one into testdata/specs. Then run this, which writes the other files
// and checks those three against the release itself:
//
//	go test ./test/released -run TestFreeze -freeze FOLDER
package released

import (
	"flag"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/generator/load"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

const release = "testdata/2d074b0"

var freeze = flag.String("freeze", "", "the checkout of a release, to write its lists to testdata")

// lists say what a program can use, one thing on each line. Their keys are files in testdata.
type lists map[string][]string

func build(t *testing.T, checkout string) (program string) {
	program = filepath.Join(t.TempDir(), "synapsegen.exe")
	testkit.Run(t, checkout, "go", "build", "-o", program, "./cmd/synapsegen")
	return program
}

func toolLists(t *testing.T, checkout, program string) lists {
	return lists{"commands.txt": commands(t, program), "gen.txt": libraryAPI(t, checkout, "gen"), "viewtest.txt": libraryAPI(t, checkout, "viewtest")}
}

func outputLists(t *testing.T, program, spec string) lists {
	all, dir := lists{}, t.TempDir()
	testkit.Write(t, filepath.Join(dir, "go.mod"), "module "+outputModule+"\n")
	for _, server := range []string{"go-sdk", "mcp-go"} {
		if text := testkit.Run(t, dir, program, "generate", "--spec", spec, "--out", server, "--server", server, "--targets", "go,ts,iife,dataview"); strings.Contains(text, "warning") {
			t.Errorf("%s does not open cleanly: %s", spec, text)
		}
		for _, line := range generatedAPI(t, dir, server) {
			if !slices.Contains(all["go.txt"], line) {
				all["go.txt"] = append(all["go.txt"], line)
			}
		}
	}
	testkit.Run(t, dir, program, "generate", "--spec", spec, "--out", "alone", "--server", "go-sdk", "--targets", "server")
	all["server.txt"] = generatedAPI(t, dir, "alone")
	all["typescript.txt"] = clientAPI(t, filepath.Join(dir, "go-sdk"))
	return all
}

func lines(t *testing.T, path string) []string {
	return strings.Split(strings.TrimSpace(testkit.Read(t, path)), "\n")
}

// missing returns what the release's lists have, and these do not.
func (l lists) missing(t *testing.T) (missing []string) {
	for file, now := range l {
		for _, line := range lines(t, filepath.Join(release, file)) {
			if !slices.Contains(now, line) {
				missing = append(missing, file+": "+line)
			}
		}
	}
	return missing
}

func (l lists) mustCover(t *testing.T, except ...string) {
	for _, line := range l.missing(t) {
		if !slices.Contains(except, line) {
			t.Errorf("lost from %s", line)
		}
	}
}

var formats = []string{"format1", "format2"}

func specOf(format string) string {
	return testkit.Root("test", "released", "testdata", "specs", format, "2026-01-26")
}

// An older folder lacks messages that were added later, so this file lists what the release did not make from it either.
func lacksOf(format string) string { return filepath.Join(release, format+"-lacks.txt") }

// mustRunProgram builds a server with a data view, and has the program check its views.
func mustRunProgram(t *testing.T, program string) {
	dir := t.TempDir()
	for _, name := range []string{"go.mod", "go.sum"} {
		testkit.Write(t, filepath.Join(dir, name), testkit.Read(t, testkit.Root("test", "servers", name)))
	}
	testkit.Run(t, dir, "go", "mod", "edit", "-module", "example.com/released", "-replace", module+"="+testkit.Root())
	testkit.Write(t, filepath.Join(dir, "main.go"), testkit.Read(t, filepath.Join(release, "program.go.txt")))
	testkit.Write(t, filepath.Join(dir, "synapsegen.yaml"), "targets: [server, dataview]\nserver: go-sdk\ncommand: [go, run, .]\ntimeout: 5m\n")
	testkit.Run(t, dir, program, "build")
	testkit.WantAll(t, testkit.Run(t, dir, program, "check", "--strict", "--call", "list"), "2 views", "0 errors")
}

func TestPromises(t *testing.T) {
	program := build(t, testkit.Root())
	parts := map[string]func(*testing.T){
		"commands and libraries": func(t *testing.T) { toolLists(t, testkit.Root(), program).mustCover(t) },
		"exits":                  func(t *testing.T) { mustExitAsListed(t, program, release) },
		"types":                  func(t *testing.T) { mustTypeCheck(t, program, release) },
		"a data view":            func(t *testing.T) { testkit.Long(t); mustRunProgram(t, program) },
		"the built-in spec":      func(t *testing.T) { outputLists(t, program, "2026-01-26").mustCover(t) },
	}
	for _, format := range formats {
		parts["a spec of "+format] = func(t *testing.T) {
			outputLists(t, program, specOf(format)).mustCover(t, lines(t, lacksOf(format))...)
		}
	}
	for name, part := range parts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			part(t)
		})
	}
}

func TestAddingASpecAgainUpgradesAFormat1Folder(t *testing.T) {
	release, err := load.OpenRelease(testkit.Release("2.2.0"))
	if err != nil {
		t.Fatal(err)
	}
	folder := specOf("format1")
	files, spec, err := release.Vendor(folder)
	if err != nil || len(spec.Warnings) > 0 {
		t.Fatal(err, spec)
	}
	for _, name := range []string{"provenance.json", "supplement.json", "core.schema.json"} {
		if string(files[filepath.Join(folder, name)]) != testkit.Read(t, testkit.Root("spec", "2026-01-26", name)) {
			t.Errorf("%s would not become the current one", name)
		}
	}
}

func TestFreeze(t *testing.T) {
	if *freeze == "" {
		t.Skip("it only writes testdata, when -freeze asks")
	}
	program := build(t, *freeze)
	write := func(path string, list []string) {
		slices.Sort(list)
		testkit.Write(t, path, strings.Join(slices.Compact(list), "\n")+"\n")
	}
	for _, group := range []lists{toolLists(t, *freeze, program), outputLists(t, program, "")} {
		for file, list := range group {
			write(filepath.Join(release, file), list)
		}
	}
	for _, format := range formats {
		write(lacksOf(format), outputLists(t, program, specOf(format)).missing(t))
	}
	freezeTypes(t, program, release)
	mustTypeCheck(t, program, release)
	mustExitAsListed(t, program, release)
	mustRunProgram(t, program)
}
