// Package released holds the two promises against what each released commit offered: programs
// written against it keep working, and the spec folders that it vendored open whole.
//
// To freeze a release, check it out into a folder named after its commit. Make a folder of that name
// in testdata, copy the last release's exits.txt and program.ts into it, and add what is new to them.
// Then run this, which writes the other files and checks those two against the release itself:
//
//	go test ./test/released -run TestFreeze -freeze FOLDER
package released

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/generator/load"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

var freeze = flag.String("freeze", "", "the checkout of a release, to write its lists to testdata")

// lists say what a program can use, one thing on each line. Their keys are files in testdata.
type lists map[string][]string

func build(t *testing.T, checkout string) (program string) {
	program = filepath.Join(t.TempDir(), "synapsegen.exe")
	testkit.Run(t, checkout, "go", "build", "-o", program, "./cmd/synapsegen")
	return program
}

func toolLists(t *testing.T, checkout, program string) lists {
	return lists{"commands.txt": commands(t, program), "gen.txt": libraryAPI(t, checkout)}
}

func outputLists(t *testing.T, program, spec string) lists {
	all, dir := lists{}, t.TempDir()
	for _, server := range []string{"go-sdk", "mcp-go"} {
		if text := testkit.Run(t, dir, program, "generate", "--spec", spec, "--out", server, "--server", server); strings.Contains(text, "warning") {
			t.Errorf("%s does not open cleanly: %s", spec, text)
		}
		for _, line := range generatedAPI(t, filepath.Join(dir, server)) {
			if !slices.Contains(all["go.txt"], line) {
				all["go.txt"] = append(all["go.txt"], line)
			}
		}
	}
	all["typescript.txt"] = clientAPI(t, filepath.Join(dir, "go-sdk"))
	return all
}

func lines(t *testing.T, path string) []string {
	return strings.Split(strings.TrimSpace(testkit.Read(t, path)), "\n")
}

func (l lists) mustCover(t *testing.T, release string) {
	for file, now := range l {
		for _, line := range lines(t, filepath.Join(release, file)) {
			if !slices.Contains(now, line) {
				t.Errorf("%s: lost %s", file, line)
			}
		}
	}
}

// mustName checks lines of the form "method GoName TSName" and "Type: field-or-value ...".
func (l lists) mustName(t *testing.T, identifiers []string) {
	has := map[string]bool{}
	for _, line := range slices.Concat(l["go.txt"], l["typescript.txt"]) {
		name, _, _ := strings.Cut(line, " ")
		has[strings.TrimPrefix(name, "exports.")] = true
	}
	for _, line := range identifiers {
		names := strings.Fields(line)
		owner, isType := strings.CutSuffix(names[0], ":")
		if names = names[1:]; isType {
			names = append(names, owner)
		}
		for _, name := range names {
			if !has[name] && !has[owner+"."+name] {
				t.Errorf("%s: lost %s", owner, name)
			}
		}
	}
}

func TestPromises(t *testing.T) {
	program := build(t, testkit.Root())
	folders, _ := filepath.Glob(testkit.Root("test", "released", "testdata", "*", "spec", "*"))
	if len(folders) == 0 {
		t.Fatal("no release is frozen")
	}
	tool := toolLists(t, testkit.Root(), program)
	releasesBySpec := map[string][]string{} // so that releases share the output of a built-in spec
	for _, folder := range folders {
		release := filepath.Dir(filepath.Dir(folder))
		for _, spec := range []string{folder, filepath.Base(folder)} {
			releasesBySpec[spec] = append(releasesBySpec[spec], release)
		}
		t.Run(filepath.Base(release), func(t *testing.T) {
			t.Parallel()
			tool.mustCover(t, release)
			if keeps(release, "exits.txt") {
				t.Run("exits", func(t *testing.T) { mustExitAsListed(t, program, release) })
			}
			if keeps(release, "program.ts") {
				t.Run("types", func(t *testing.T) { mustTypeCheck(t, program, release) })
			}
		})
	}
	for spec, releases := range releasesBySpec {
		name := "built-in " + spec
		if filepath.IsAbs(spec) {
			name = "vendored by " + filepath.Base(releases[0])
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			output := outputLists(t, program, spec)
			for _, release := range releases {
				output.mustCover(t, release)
				if keeps(release, "identifiers.txt") {
					output.mustName(t, lines(t, filepath.Join(release, "identifiers.txt")))
				}
			}
		})
	}
}

// keeps reports whether a release was frozen with a file. Not all have the same ones.
func keeps(release, file string) bool {
	_, err := os.Stat(filepath.Join(release, file))
	return err == nil
}

func TestAddingASpecAgainUpgradesAFormat1Folder(t *testing.T) {
	release, err := load.OpenRelease(testkit.Release("2.2.0"))
	if err != nil {
		t.Fatal(err)
	}
	folder := filepath.Join("testdata", "7654c0c", "spec", "2026-01-26")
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
	program, release := build(t, *freeze), filepath.Join("testdata", filepath.Base(*freeze))
	for _, group := range []lists{toolLists(t, *freeze, program), outputLists(t, program, "")} {
		for file, list := range group {
			slices.Sort(list)
			testkit.Write(t, filepath.Join(release, file), strings.Join(slices.Compact(list), "\n")+"\n")
		}
	}
	testkit.Run(t, release, program, "spec", "add", testkit.Release("2.2.0"))
	freezeTypes(t, program, release)
	mustTypeCheck(t, program, release)
	mustExitAsListed(t, program, release)
}
