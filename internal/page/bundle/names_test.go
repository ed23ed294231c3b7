package bundle

import (
	"strings"
	"testing"
)

func TestOutputNames(t *testing.T) {
	t.Chdir(t.TempDir())
	for sources, want := range map[string]string{
		"ui/a/index.html":                                  "index",
		"ui/a/index.html ui/b/view.html":                   "index view",
		"ui/a/index.html ui/b/Index.htm ui/c.html":         "a b c",
		"index.html a/index.html":                          "index a",
		"ui/index.html ui/a/index.html ui/b/index.html":    "index a b",
		"a/dist/index.html b/dist/index.html c/index.html": "a b c",
	} {
		if got := strings.Join(outputNames(strings.Fields(sources)), " "); got != want {
			t.Errorf("%s: got %s, want %s", sources, got, want)
		}
	}
}
