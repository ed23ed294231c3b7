package disk

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// MaxFolders bounds a walk, in case it starts in a home folder.
const MaxFolders = 2000

// Skipped reports whether a folder of this name holds nothing that an author works on.
func Skipped(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"node_modules", "vendor", "testdata", "__pycache__", "venv"}, name)
}

// Walk visits root and the folders below it, nearest first, with the files of each. It does not
// enter a folder for which skip is true. It ends when visit returns false or after MaxFolders, and
// reports whether it saw them all.
func Walk(root string, skip func(dir string) bool, visit func(dir string, files []string) bool) bool {
	queue := []string{root}
	for i := 0; i < len(queue); i++ {
		var files []string
		entries, _ := os.ReadDir(queue[i]) // a folder that cannot be read has nothing for us
		for _, entry := range entries {
			if path := filepath.Join(queue[i], entry.Name()); !entry.IsDir() {
				files = append(files, path)
			} else if !Skipped(entry.Name()) && (skip == nil || !skip(path)) {
				queue = append(queue, path)
			}
		}
		if i == MaxFolders || !visit(queue[i], files) {
			return false
		}
	}
	return true
}
