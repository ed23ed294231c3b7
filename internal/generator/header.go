package generator

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const (
	specLine    = "// Spec: "
	renamedLine = "// Renamed: "
)

// recordFiles holds one file of each output. Only these say which spec they came from, so that a
// bump touches no other file whose code stays the same.
var recordFiles = []string{"protocol.go", "constants.ts", "synapse-types.d.ts"}

// escapeForComment escapes, within a quoted string, what an HTML parser or go vet would act on in a comment.
var escapeForComment = strings.NewReplacer("<", `\x3c`, "+", `\x2b`)

// header returns the comment that starts the generated file at path.
func header(path, identity string, renames []string) string {
	text := marker
	if slices.Contains(recordFiles, filepath.Base(path)) {
		text += specLine + identity + "\n"
		for _, flag := range slices.Compact(slices.Sorted(slices.Values(renames))) {
			text += renamedLine + escapeForComment.Replace(strconv.Quote(flag)) + "\n"
		}
	}
	if strings.HasSuffix(path, ".js") {
		return text
	}
	return text + "\n" // or Go would take the header for the package's documentation
}

// recorded reads back the spec's identity and the --rename flags from the first generated file in
// dirs that has them. The identity is empty if there is none.
func recorded(dirs ...string) (identity string, renames []string) {
	for _, dir := range dirs {
		for _, file := range recordFiles {
			data, _ := os.ReadFile(filepath.Join(dir, file)) // an output that is not there records nothing
			text := strings.ReplaceAll(strings.TrimPrefix(string(data), "\ufeff"), "\r\n", "\n")
			text, ok := strings.CutPrefix(text, marker+specLine)
			if !ok {
				continue
			}
			identity, text, _ = strings.Cut(text, "\n")
			for line := range strings.SplitSeq(text, "\n") {
				quoted, ok := strings.CutPrefix(line, renamedLine)
				flag, err := strconv.Unquote(quoted)
				if !ok || err != nil {
					break
				}
				renames = append(renames, flag)
			}
			return identity, renames
		}
	}
	return "", nil
}
