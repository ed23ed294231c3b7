//go:build unix

// Package bench measures the command beside a peer. See docs/figures.md.
package bench

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

// tenfold adds nine copies of every definition. Each has methods and keys of its own, so that none
// of its shapes is shared with another copy.
func tenfold(b *testing.B, path string) string {
	var root map[string]any
	if err := json.Unmarshal([]byte(testkit.Read(b, path)), &root); err != nil {
		b.Fatal(err)
	}
	definitions := root["$defs"].(map[string]any)
	original, _ := json.Marshal(definitions)
	for _, word := range strings.Fields("Ash Birch Cedar Elm Fir Hazel Oak Pine Yew") {
		text := strings.NewReplacer(`"McpUi`, `"McpUi`+word, `"const":"`, `"const":"`+word, `"properties":{"`, `"properties":{"`+word+`":{"type":"string"},"`).Replace(string(original))
		text = strings.ReplaceAll(text, `"`+word+`":{"type":"string"},"method"`, `"method"`)
		if err := json.Unmarshal([]byte(text), &definitions); err != nil {
			b.Fatal(err)
		}
	}
	data, _ := json.MarshalIndent(root, "", "  ")
	return testkit.Write(b, filepath.Join(b.TempDir(), "tenfold.json"), string(data))
}

// BenchmarkGenerate runs whole commands in turn, each into an empty folder.
func BenchmarkGenerate(b *testing.B) {
	bin := b.TempDir()
	b.Setenv("GOBIN", bin)
	testkit.Run(b, testkit.Root(), "go", "install", "./cmd/synapsegen")
	testkit.Run(b, bin, "go", "install", "github.com/atombender/go-jsonschema@v0.24.1")
	schema := filepath.Join(testkit.Release("1.7.5"), "dist", "src", "generated", "schema.json")
	commands := [][]string{
		{"synapsegen", "generate", "--spec", schema, "--out", "p"},
		{"go-jsonschema", "--package", "p", "--output", "p.go", schema},
		{"synapsegen", "generate", "--spec", tenfold(b, schema), "--out", "p"},
	}
	var took [3]time.Duration
	var peak int64
	for round := 0; b.Loop(); round++ {
		for i, command := range commands {
			cmd := exec.Command(filepath.Join(bin, command[0]), command[1:]...)
			cmd.Dir = filepath.Join(bin, fmt.Sprint(round, "-", i))
			_ = os.Mkdir(cmd.Dir, 0o777)
			start := time.Now()
			if out, err := cmd.CombinedOutput(); err != nil {
				b.Fatalf("%v: %v\n%.2000s", command, err, out)
			}
			if took[i] += time.Since(start); i == 0 {
				peak = max(peak, cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
			}
		}
	}
	if runtime.GOOS == "darwin" { // it counts bytes, not KiB
		peak /= 1024
	}
	b.ReportMetric(float64(took[0].Nanoseconds())/float64(b.N), "ns/op")
	b.ReportMetric(float64(took[0])/float64(took[1]), "x-go-jsonschema")
	b.ReportMetric(float64(took[2])/float64(took[0]), "x-for-tenfold")
	b.ReportMetric(float64(peak)/1024, "peak-MiB")
}
