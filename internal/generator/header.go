package generator

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
)

const (
	specLine    = "// Spec: "
	renamedLine = "// Renamed: "
)

// A Stamp says what a file was generated from. Spec is empty if the file has none.
type Stamp struct {
	Spec    string // its identity
	Renames []string
}

// recordFiles holds one file of each output.
var recordFiles = []string{"protocol.go", "constants.ts", "synapse-types.d.ts"}

// IsClient reports whether a generated file holds the names that a client uses on the wire.
func IsClient(path string) bool {
	return filepath.Ext(path) == ".js" || filepath.Base(path) == outputName(wireTemplate)
}

// escapeForComment escapes what an HTML parser or go vet would act on in a comment.
var escapeForComment = strings.NewReplacer("<", `\x3c`, "+", `\x2b`)

// header returns the comment that starts the generated file at path. Few files have the stamp, so that
// a bump touches no other whose code stays the same.
func header(path string, stamp Stamp) string {
	text := marker
	if IsClient(path) || slices.Contains(recordFiles, filepath.Base(path)) {
		text += specLine + escapeForComment.Replace(stamp.Spec) + "\n"
		for _, flag := range slices.Compact(slices.Sorted(slices.Values(stamp.Renames))) {
			text += renamedLine + escapeForComment.Replace(strconv.Quote(flag)) + "\n"
		}
	}
	if strings.HasSuffix(path, ".js") {
		return text
	}
	return text + "\n" // or Go would take the header for the package's documentation
}

// StampOf reads the stamp of a generated file.
func StampOf(text string) (stamp Stamp) {
	text, ok := strings.CutPrefix(disk.PlainText(text), marker+specLine)
	if !ok {
		return stamp
	}
	stamp.Spec, text, _ = strings.Cut(text, "\n")
	for line := range strings.SplitSeq(text, "\n") {
		quoted, ok := strings.CutPrefix(line, renamedLine)
		flag, err := strconv.Unquote(quoted)
		if !ok || err != nil {
			break
		}
		stamp.Renames = append(stamp.Renames, flag)
	}
	return stamp
}

// Mismatch says how a file's stamp differs from the wanted one, or returns "". The file may have more
// renames, since those that Generate recorded apply to other commands too.
func (s Stamp) Mismatch(want Stamp) string {
	if s.Spec == "" {
		return "it does not name its spec"
	}
	if s.Spec != escapeForComment.Replace(want.Spec) {
		return fmt.Sprintf("it was generated from another spec (%s) than the one in use (%s)", s.Spec, want.Spec)
	}
	for _, flag := range want.Renames {
		if !slices.Contains(s.Renames, flag) {
			return "it was generated without the rename " + flag
		}
	}
	return ""
}

// recorded returns the stamp of the first generated file in dirs that has one.
func recorded(dirs ...string) Stamp {
	for _, dir := range dirs {
		for _, file := range recordFiles {
			data, _ := os.ReadFile(filepath.Join(dir, file)) // an output that is not there records nothing
			if stamp := StampOf(string(data)); stamp.Spec != "" {
				return stamp
			}
		}
	}
	return Stamp{}
}
