package check

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/hosting/host"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/internal/shared/toollist"
)

func TestGallerySaysWhatEachPictureShows(t *testing.T) {
	png := []byte("png")
	found := []host.Finding{{Severity: "warning"}, {Severity: "error"}, {Severity: "warning"}}
	dir := t.TempDir()
	err := writeGallery(dir, []*subject{
		{tool: toollist.Tool{Name: "roll"}, args: []byte("{}"), mounts: []*mount{
			{host: "spec", done: true, picture: png},
			{host: "spec", dark: true, done: true, picture: png, findings: found},
		}},
		{tool: toollist.Tool{Name: "list", ForModel: true}, mounts: []*mount{{host: "harsh"}}},
	})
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
