package bundle

import (
	"maps"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// embedFrame bundles the page in a srcdoc, whose URLs start where those of the page around it do.
func (b *build) embedFrame(e *element) {
	frame := newBuild(b.spec, b.relativeNames)
	frame.page = &file{path: b.page.path, name: b.page.name, text: e.get("srcdoc")}
	frame.readDocument()
	frame.bundleModules()
	if len(frame.files) > 0 {
		e.set("srcdoc", joinPieces(frame.pieces))
	}
	maps.Copy(b.files, frame.files)
	maps.Copy(b.needs, frame.needs)
	maps.Copy(b.generated, frame.generated)
	for _, list := range [][]problem.Problem{frame.errors, frame.warnings} {
		for i, p := range list {
			if p.File == b.page.name {
				list[i].Place = e.at("srcdoc").place()
			}
		}
	}
	b.errors, b.warnings = append(b.errors, frame.errors...), append(b.warnings, frame.warnings...)
}
