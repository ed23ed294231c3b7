//go:build unix

package bench

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

// flatFolder writes a page that imports count files from one folder, in each way of naming one.
func flatFolder(b *testing.B, count int) string {
	dir, forms := b.TempDir(), []string{"./m%d", "./m%d.ts", "./m%d.js", "/m%d", "./m%d.ts?v=1"}
	var imports strings.Builder
	for i := range count {
		testkit.Write(b, filepath.Join(dir, fmt.Sprintf("m%d.ts", i)), fmt.Sprintf("console.log(%d);\n", i))
		fmt.Fprintf(&imports, "import %q;\n", fmt.Sprintf(forms[i%len(forms)], i))
	}
	testkit.Write(b, filepath.Join(dir, "main.ts"), imports.String())
	testkit.Write(b, filepath.Join(dir, "view.html"), `<script type="module" src="main.ts"></script>`)
	return dir
}

// BenchmarkFlatFolder compares the CPU time of bundling 1,000 and 10,000 files.
func BenchmarkFlatFolder(b *testing.B) {
	bin := b.TempDir()
	b.Setenv("GOBIN", bin)
	testkit.Run(b, testkit.Root(), "go", "install", "./cmd/synapsegen")
	dirs := []string{flatFolder(b, 1000), flatFolder(b, 10000)}
	var took [2]time.Duration
	for b.Loop() {
		for i, dir := range dirs {
			cmd := exec.Command(filepath.Join(bin, "synapsegen"), "bundle", "--out", "pages", "view.html")
			cmd.Dir = dir
			if out, err := cmd.CombinedOutput(); err != nil {
				b.Fatalf("%v\n%.2000s", err, out)
			}
			took[i] += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
		}
	}
	b.ReportMetric(float64(took[0].Milliseconds())/float64(b.N), "cpu-ms-1000")
	b.ReportMetric(float64(took[1].Milliseconds())/float64(b.N), "cpu-ms-10000")
	b.ReportMetric(float64(took[1])/float64(took[0]), "x-for-tenfold")
}
