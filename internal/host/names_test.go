package host

import (
	"flag"
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/host/profile"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

var update = flag.Bool("update", false, "rewrite the generated files in browser/common")

func boundSpec(t *testing.T, ref string, renames ...string) *generator.HostSpec {
	t.Helper()
	host, err := generator.NewHostSpec(ref, renames...)
	if err != nil {
		t.Fatal(err)
	}
	return host
}

var previewPage = os.DirFS(testkit.Root("internal", "host", "preview", "page"))

func TestGeneratedNamesAreCurrent(t *testing.T) {
	modules := boundSpec(t, "").Modules
	wantGenerated(t, "browser/common/names.ts", string(modules["names.ts"]))
	wantGenerated(t, "browser/common/wire.ts", "// Code generated from templates/ts/wire.ts.tmpl. DO NOT EDIT.\n\n"+string(modules["wire.ts"]))
}

func TestRenamesReachThePolicyAndThePage(t *testing.T) {
	schema := strings.NewReplacer(
		`"connectDomains"`, `"fetchOrigins"`, `"prefersBorder"`, `"wantsBorder"`, `"ui/open-link"`, `"ui/open-url"`,
	).Replace(testkit.Read(t, testkit.Root("spec", "2026-01-26", "schema.json")))
	path := testkit.Write(t, filepath.Join(t.TempDir(), "schema.json"), schema)
	renames := []string{"ResourceCSP.connectDomains=fetchOrigins", "ResourceMeta.prefersBorder=wantsBorder", "ui/open-link=ui/open-url"}
	_, err := generator.NewHostSpec(path)
	testkit.WantAll(t, err, append(renames, "policy.json.tmpl:", "preview.ts.tmpl:")...)

	host := boundSpec(t, path, renames...)
	meta := map[string]any{"csp": map[string]any{"fetchOrigins": []any{"https://new.example"}, "connectDomains": []any{"https://old.example"}}}
	testkit.WantAll(t, policyOf(host.Policy, meta, profile.Profile{}).header, "connect-src https://new.example;")
	scripts, err := bundleScripts(previewPage, host.Modules)
	if err != nil {
		t.Fatal(err)
	}
	testkit.WantAll(t, string(scripts.main), "wantsBorder", "ui/open-url")
	if stale := regexp.MustCompile(`prefersBorder|ui/open-link`).Find(scripts.main); stale != nil {
		t.Errorf("the page still has %s", stale)
	}
}

func TestOldestRelease(t *testing.T) {
	host := boundSpec(t, testkit.Release("1.2.2"))
	testkit.WantAll(t, string(host.Modules["names.ts"]), "REQUEST_TEARDOWN = null;", "SET_VIEW_STATE = null;", `CAN_KEEP_STATE = "";`)
	if _, err := bundleScripts(previewPage, host.Modules); err != nil {
		t.Error(err)
	}
}

func TestGoHoldsNoWireName(t *testing.T) {
	host := boundSpec(t, "")
	var names []string
	for _, group := range []any{host.Names, host.Policy} {
		v := reflect.ValueOf(group)
		for i := range v.NumField() {
			if names = append(names, v.Field(i).String()); v.Field(i).IsZero() {
				t.Errorf("no template fills %s", v.Type().Field(i).Name)
			}
		}
	}
	browserFeatures := []string{"camera", "microphone", "geolocation"}
	for _, dir := range []string{"internal/shared/wire", "internal/mcpclient", "internal/host", "internal/host/preview", "internal/host/probe", "internal/generator/tools", "cmd/synapsegen"} {
		paths, _ := filepath.Glob(testkit.Root(dir, "*.go"))
		if paths == nil {
			t.Errorf("%s has no Go files", dir)
		}
		for _, path := range slices.DeleteFunc(paths, func(p string) bool { return strings.HasSuffix(p, "_test.go") }) {
			source := []byte(testkit.Read(t, path))
			file := token.NewFileSet().AddFile(path, -1, len(source))
			var s scanner.Scanner
			s.Init(file, source, nil, 0)
			for pos, kind, literal := s.Scan(); kind != token.EOF; pos, kind, literal = s.Scan() {
				text, _ := strconv.Unquote(literal)
				if slices.Contains(names, text) && !slices.Contains(browserFeatures, text) || strings.HasPrefix(text, "ui/") {
					t.Errorf("%s: take %s from package wire", file.Position(pos), literal)
				}
			}
		}
	}
}

// A plain word such as "height" has other uses, so this looks for the names that are more than one.
func TestPageHoldsNoWireName(t *testing.T) {
	host := boundSpec(t, "")
	names := regexp.MustCompile(`= "(.*[A-Z/-].*)";`).FindAllSubmatch(slices.Concat(host.Modules["wire.ts"], host.Modules["names.ts"]), -1)
	// Our own API, a variable's name and the browser's Intl use these too.
	ours := []string{"resourceUri", "appInfo", "displayMode", "timeZone", "mimeType", "viewState", "readOnly"}
	for _, fact := range profile.Table {
		ours = append(ours, fact.Name)
	}
	pages, _ := filepath.Glob("*/page/*.ts")
	own, _ := filepath.Glob("browser/*/*.ts")
	if len(names) == 0 || len(pages) == 0 || len(own) == 0 {
		t.Fatal("nothing to check")
	}
	for _, path := range slices.DeleteFunc(append(pages, own...), func(p string) bool { return strings.HasPrefix(testkit.Read(t, p), "// Code generated") }) {
		source := testkit.Read(t, path)
		for _, match := range names {
			name := string(match[1])
			if slices.Contains(ours, name) {
				name = strconv.Quote(name)
			}
			// The facts that `advertises` lists are strings of our own.
			if name == `"viewState"` && strings.Contains(source, "Advertised") {
				continue
			}
			if strings.Contains(source, name) {
				t.Errorf("%s: take %s from names.ts", path, name)
			}
		}
	}
}
