package watch

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestIgnoringAgreesWithGit(t *testing.T) {
	top := disk.Real(t.TempDir())
	testkit.Run(t, top, "git", "init")
	for name, text := range map[string]string{
		".git/info/exclude":  "excluded\n",
		".gitignore":         "\ufeff*.json\r\n/app/anchored\r\n/only-top\r\n",
		"app/.gitignore":     "# note\n\\#hash\n\\!bang\nfolder/\n!folder/back\nspace \nkept\\ \na/**/z\nall/**\n!all/back\n**/deep/x\nn[0-9]\nm[!a]\nc[[:digit:]]\nq?\nopen[\n(a|b)\né*\n",
		"app/sub/.gitignore": "!kept.json\n/here\n",
	} {
		testkit.Write(t, filepath.Join(top, name), text)
	}
	names := strings.Split("excluded,a.json,sub/a.json,sub/kept.json,kept.json,anchored,sub/anchored,only-top,# note,#hash,!bang,"+
		"folder/a,folder/back,sub/folder,space,kept ,kept,a/z,a/b/c/z,sub/a/z,all/a/b,all/back,deep/x,sub/deep/x,"+
		"n1,na,ma,mb,c1,cd,q1,q12,open[,(a|b),b,été,here,sub/here,sub/more/here", ",")
	root := filepath.Join(top, "app")
	for _, name := range names {
		testkit.Write(t, filepath.Join(root, name), "")
	}
	byGit := strings.Split(testkit.Run(t, root, "git", "-c", "core.excludesFile=", "ls-files", "-z", "--others", "--ignored", "--exclude-standard"), "\x00")
	g := newIgnorer(root, nil)
	for _, name := range names {
		if got := g.ignores(filepath.Join(root, name), false); got != slices.Contains(byGit, name) {
			t.Errorf("%q: ignored is %v, unlike in Git", name, got)
		}
	}
}
