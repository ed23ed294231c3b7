package add

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/disk"
)

// An attribute is a line of .gitattributes.
type attribute struct{ pattern, value string }

const (
	// isGenerated has a pull request fold away what nobody needs to read.
	isGenerated = "linguist-generated"
	// sameLineEnds keeps a page, which holds its sources, the same on every machine.
	sameLineEnds = "text=auto eol=lf"
)

// mark gives the files of a folder an attribute, if the project's .gitattributes can reach them.
func (p *project) mark(dir, value string) {
	if !disk.Inside(dir, p.file.Dir) {
		return
	}
	pattern := disk.SlashFrom(p.file.Dir, dir) + "/**"
	if strings.ContainsAny(pattern, ` "`) {
		pattern = strconv.Quote(pattern)
	}
	p.attributes = append(p.attributes, attribute{pattern, value})
}

// markGenerated marks what is generated, and adds each attribute that .gitattributes lacks.
func (p *project) markGenerated(context.Context) error {
	f := p.file
	for _, dir := range []string{f.Out, f.TSOut, f.PagesOut} {
		// A folder that holds the views' package is not all generated.
		if dir != "" && (dir != f.PagesOut || f.Pages != nil) && !disk.Inside(p.views.dir, dir) {
			p.mark(dir, isGenerated)
		}
	}
	if disk.Exists(filepath.Join(f.Dir, projectfile.PinFolder)) {
		p.attributes = append(p.attributes, attribute{projectfile.PinFolder + "/go.sum", isGenerated})
	}

	path := filepath.Join(f.Dir, ".gitattributes")
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	text, newline := string(data), "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	for _, a := range p.attributes {
		if slices.ContainsFunc(strings.Split(text, "\n"), a.isIn) {
			continue
		}
		if text != "" && !strings.HasSuffix(text, "\n") {
			text += newline
		}
		text += a.pattern + " " + a.value + newline
	}
	return p.tree.extend(path, []byte(text))
}

func (a attribute) isIn(line string) bool {
	return strings.HasPrefix(strings.TrimPrefix(line, "/"), a.pattern+" ") && strings.Contains(line, a.value)
}
