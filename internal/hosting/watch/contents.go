package watch

import (
	"crypto/sha256"
	"fmt"
	"os"
)

// maxHashed is the size above which a file's time stands for its content.
const maxHashed = 8 << 20

// contents holds a fingerprint for each file of the tree. It is empty until the file's first change.
type contents map[string]string

// update reports whether a file really differs. One that came and went, or was written again with
// the same bytes, does not.
func (c contents) update(path string) (differs, cameOrWent bool) {
	before, known := c[path]
	info, err := os.Stat(path)
	if err != nil {
		delete(c, path)
		return known, true
	}
	if !info.Mode().IsRegular() {
		return false, false
	}
	c[path] = fmt.Sprint(info.Size(), info.ModTime())
	if info.Size() <= maxHashed {
		if data, err := os.ReadFile(path); err == nil {
			c[path] = fmt.Sprintf("%x", sha256.Sum256(data))
		}
	}
	return c[path] != before, !known
}
