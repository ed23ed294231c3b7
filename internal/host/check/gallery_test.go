package check

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/shared/secret"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

func TestGallerySaysWhatEachPictureShows(t *testing.T) {
	png := []byte("png")
	found := []finding.Finding{{Severity: "warning"}, {Severity: "error"}, {Severity: "warning"}}
	dir := t.TempDir()
	err := writeGallery(dir, []*subject{
		{tool: wire.Tool{Name: "roll"}, args: []byte("{}"), mounts: []*mount{
			{host: "spec", done: true, picture: png, result: []byte("{}")},
			{host: "spec", dark: true, done: true, picture: png, findings: found},
		}},
		{tool: wire.Tool{Name: "list", ForModel: true}, mounts: []*mount{{host: "harsh"}}},
	}, &secret.Set{})
	if err != nil {
		t.Fatal(err)
	}
	page := testkit.Read(t, filepath.Join(dir, IndexName))
	for _, want := range []string{
		"Pictures with findings: 1 of 3.",
		`<a href="#picture-2">roll, in the dark theme of the spec profile</a>: 1 error and 2 warnings`,
		`<figure id="picture-2">`,
		"after the tool was called with <code>{}</code>",
		"In the light theme of the spec profile:</b> no findings",
		"because the tool was not called. To see it with one",
		"In the light theme of the harsh profile:</b> not checked",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestGalleryAfterAFailedCall(t *testing.T) {
	crash := []finding.Finding{{Severity: "error", Text: "panic:\n\tmain.go\x1b"}}
	mounts := []*mount{{host: "spec", done: true, findings: crash}, {host: "spec", dark: true, done: true, picture: []byte("png")}}
	dir := t.TempDir()
	if err := writeGallery(dir, []*subject{{args: []byte("{}"), mounts: mounts}}, &secret.Set{}); err != nil {
		t.Fatal(err)
	}
	page := testkit.Read(t, filepath.Join(dir, IndexName))
	testkit.WantAll(t, page, "got no result for <code>{}</code>", "profile:</b> not checked with a result", "panic:\n    main.go\\u001b")
	if strings.Contains(page, "after the tool was called") || strings.Contains(page, "no findings") {
		t.Errorf("got %s", page)
	}
}

func TestEachPictureHasItsOwnFileInTheFolder(t *testing.T) {
	under := func(tool string, hosts ...string) *subject {
		s := &subject{tool: wire.Tool{Name: tool}}
		for _, name := range hosts {
			s.mounts = append(s.mounts, &mount{host: name, done: true, picture: []byte(tool + " " + name)})
		}
		return s
	}
	dir := t.TempDir()
	if err := writeGallery(dir, []*subject{under("a", "b-c", "../<x>", "_x_"), under("a-b", "c")}, &secret.Set{}); err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{"a-b-c-light.png": "a b-c", "a-_x_-light.png": "a ../<x>", "a-_x_-light-2.png": "a _x_", "a-b-c-light-2.png": "a-b c"} {
		if got := testkit.Read(t, filepath.Join(dir, file)); got != want {
			t.Errorf("%s shows %s", file, got)
		}
	}
	testkit.WantAll(t, testkit.Read(t, filepath.Join(dir, IndexName)), "the ../&lt;x&gt; profile")
}
