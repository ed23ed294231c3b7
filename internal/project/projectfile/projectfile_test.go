package projectfile

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func mustParse(t *testing.T, path, text string) *File {
	t.Helper()
	f, err := Parse(path, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestFormat1HoweverItIsSaved(t *testing.T) {
	want := File{
		Path: "../" + Name, Dir: "..", Spec: "../vendored/2026-01-26", Rename: []string{"ui/open-link=ui/open-url"},
		Out: "../internal/apps", Package: "apps", TSOut: "../ui/client", Targets: []string{"go", "ts", "iife"}, Server: "go-sdk",
		Command: []string{"go", "run", ".", "-level", "1.10"}, From: "../tools.json", Timeout: 2 * time.Minute,
		Pages: []string{"ui/*.html"}, PagesOut: "../cmd/server/pages", WatchIgnore: []string{"dist"},
		Before: [][]string{{"npx", "tailwindcss", "-i", "ui/in.css", "-o", "ui/out.css"}},
		Host:   []string{"spec", "harsh"}, Call: []string{"roll={}"},
	}
	text := testkit.Read(t, "testdata/format1.yaml")
	utf16 := "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00"
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), utf16, "---\n" + text + "---\n"} {
		got := mustParse(t, want.Path, saved)
		if got.lines = nil; !reflect.DeepEqual(*got, want) {
			t.Errorf("%.20q gave %+v", saved, *got)
		}
	}
}

func TestFormat1WithItsOtherKeys(t *testing.T) {
	want := File{
		Path: Name, Dir: ".", Out: "mcpapps", PagesOut: "pages",
		URL: "https://example.com/mcp", Header: []string{"X-Team: ${TEAM}"}, ClientID: "views", ClientSecret: "${SECRET}",
		CSSVariables: []string{"--brand", "--vscode-*"}, Host: []string{"hosts/ours.json"}, Submission: "claude",
	}
	got := mustParse(t, Name, testkit.Read(t, "testdata/format1-url.yaml"))
	if got.lines = nil; !reflect.DeepEqual(*got, want) {
		t.Errorf("got %+v", *got)
	}
}

func TestFormat1WithAllow(t *testing.T) {
	got := mustParse(t, Name, testkit.Read(t, "testdata/format1-allow.yaml")).Allow
	if !slices.Equal(got, []string{"tool-error:issue_write", "overflow"}) {
		t.Errorf("got %q", got)
	}
}

func TestAHostIsANameOrAPath(t *testing.T) {
	for path, want := range map[string]string{Name: "claude ./claude a.json", "../" + Name: "claude ../claude ../a.json"} {
		if got := strings.Join(mustParse(t, path, "host: [claude, ./claude, a.json]").Host, " "); got != want {
			t.Errorf("%s gave %s", path, got)
		}
	}
}

func TestSpecIsAVersionOrAPath(t *testing.T) {
	for text, want := range map[string]string{"": "", "spec:": "", "spec: 2026-01-26": "2026-01-26", "spec: ./2026-01-26": "./2026-01-26"} {
		if f := mustParse(t, Name, text); f.Spec != want || f.Out != "mcpapps" || f.PagesOut != "pages" {
			t.Errorf("%q gave %+v", text, f)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for text, wants := range map[string][]string{
		"out: a\nrenames: [a=b]":             {`:2: there is no key "renames"`, "Did you mean rename?"},
		"pages_out: a\nHosts: [a]":           {":1: ", "Did you mean pages-out?", ":2: ", "Did you mean host?"},
		"zzz: 1":                             {"The keys are allow, before,"},
		"\ncommand: go run .":                {":2: command must be a list of strings", "command: [go, run, .]"},
		"before: [npm, run, css]":            {":1: before must be a list of commands"},
		"before: [[]]":                       {":1: before must be a list of commands"},
		"call:\n- a={}\n- b={\"c\": 1}":      {":3: call must be a list of strings"},
		"host: [spec, ~]":                    {":1: host must be"},
		"out: [a]":                           {":1: out must be a string"},
		"timeout: 5":                         {":1: timeout must be a time with its unit"},
		"out: a\nout: b":                     {":2: out is set on line 1 too"},
		"out: a\npages: [*.html]":            {"not valid YAML: line 2", "in quotes"},
		"out: a\n---\nout: b":                {":3: a second YAML document"},
		"```yaml\nout: a\n```":               {"code fence on line 1"},
		"spec: a\nout:\u00a0b\nserver: c":    {"Line 2 has a no-break space"},
		"out:\u00a0a":                        {"Line 1 has a no-break space"},
		"- out":                              {":1: the file must hold keys"},
		"command: [a]\nurl: http://b":        {":2: command and url both"},
		"header: ['A: b']":                   {":1: header goes with url"},
		"out: caf\xe9":                       {"not UTF-8"},
		"pages: &a [*a]":                     {":1: pages must be"},
		"#" + strings.Repeat("x", maxSize+1): {"larger than the limit of 64 KiB"},
	} {
		_, err := Parse(Name, []byte(text))
		testkit.WantAll(t, err, append(wants, Name)...)
	}
}

func TestFindStopsAtTheRepository(t *testing.T) {
	root := t.TempDir()
	testkit.Write(t, filepath.Join(root, Name), "out: apps")
	t.Chdir(filepath.Dir(testkit.Write(t, filepath.Join(root, "a", "b", "file"), "")))
	if f, err := Find(); err != nil || f.Out != filepath.Join("..", "..", "apps") {
		t.Errorf("from below, got %+v, %v", f, err)
	}
	testkit.Write(t, filepath.Join(root, "a", ".git"), "")
	if f, err := Find(); err != nil || f.Path != "" || f.Out != "" {
		t.Errorf("in another repository, got %+v, %v", f, err)
	}
}

func TestPageSources(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my [app]")
	var want []string
	for _, name := range []string{"ui/b.html", "ui/a.html", "ui/c/index.html"} {
		want = append(want, testkit.Write(t, filepath.Join(dir, name), ""))
	}
	testkit.Write(t, filepath.Join(dir, "ui/.#a.html"), "")
	sources := func(pages string) ([]string, error) {
		return mustParse(t, filepath.Join(dir, Name), "pages: "+pages).PageSources()
	}
	if got, err := sources("[ui/b.html, ui/*.html, ./ui/*/index.html]"); !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	for pages, want := range map[string]string{"[views/*.html]": "no file matches", "[ui/d.html]": "no file matches", "[ui/**/*.html]": "** is not supported"} {
		_, err := sources(pages)
		testkit.WantAll(t, err, Name+":1: ", want)
	}
}

func TestSourceReadsTheEnvironment(t *testing.T) {
	f := mustParse(t, Name, "url: https://${SERVER_HOST}/$mcp\nheader: ['Authorization: Bearer ${SERVER_TOKEN}']")
	t.Setenv("SERVER_HOST", "example.com")
	_, err := f.Source()
	testkit.WantAll(t, err, ":2: header needs the environment variable SERVER_TOKEN")
	t.Setenv("SERVER_TOKEN", "a:b")
	if s, err := f.Source(); err != nil || s.URL != "https://example.com/$mcp" || s.Header.Get("Authorization") != "Bearer a:b" {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestCredentials(t *testing.T) {
	t.Setenv("SECRET", "s\r\n")
	s, err := mustParse(t, Name, "url: https://example.com\nclient-id: me\nclient-secret: ${SECRET}").Source()
	if err != nil || s.Credentials.ClientID != "me" || s.Credentials.ClientSecret != "s" {
		t.Errorf("got %+v, %v", s.Credentials, err)
	}
	for text, want := range map[string]string{
		"token: t":                       ":1: token goes with url",
		"url: u\nclient-secret: s":       ":2: client-secret goes with client-id",
		"url: u\ntoken: t\nclient-id: c": ":2: token and client-id",
	} {
		_, err := Parse(Name, []byte(text))
		testkit.WantAll(t, err, want)
	}
}
