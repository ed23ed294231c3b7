package bundle

import (
	"bytes"
	"compress/gzip"
	"fmt"

	"github.com/synapsegen/synapsegen/internal/shared/output"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// A Batch is several pages that were built for one folder.
type Batch struct {
	Pages    []*Page
	Set      *output.Set
	Warnings problem.List

	outs []string
	spec Spec
}

// All builds each source for dir, in memory, under the values of --spec, --rename and --css-variables.
// Faults in the pages come back as problem.Findings. Even with an error, the Batch has its Warnings.
func All(sources []string, dir, ref string, renames, cssVariables []string) (batch Batch, err error) {
	if batch.outs, err = Outputs(dir, sources); err != nil {
		return batch, err
	}
	if batch.spec, err = LoadSpec(ref, renames...); err != nil {
		return batch, err
	}
	batch.spec.External = cssVariables
	var faults problem.List
	files := map[string][]byte{}
	for i, source := range sources {
		page := Build(source, batch.outs[i], batch.spec)
		batch.Pages, files[batch.outs[i]] = append(batch.Pages, page), []byte(page.HTML)
		batch.Warnings, faults = append(batch.Warnings, page.Warnings...), append(faults, page.Errors...)
	}
	// Pages share files, and sorting drops the repeats.
	if batch.Warnings = batch.Warnings.Sorted(); len(faults) > 0 {
		return batch, problem.Findings(faults.Sorted())
	}
	batch.Set = Set(dir, files)
	return batch, nil
}

// Summary gives each page's size, and what its server must declare, in lines.
func (b Batch) Summary() (lines []string) {
	for i, page := range b.Pages {
		lines = append(lines, fmt.Sprintf("%s: %d B, %d B gzipped", b.outs[i], len(page.HTML), gzippedSize(page.HTML)))
		for _, need := range page.Needs {
			lines = append(lines, fmt.Sprintf("    needs %s in %s.%s", need.Origin, b.spec.Policy.CSP, need.Key))
		}
	}
	return lines
}

// gzippedSize ignores errors, since the level is valid and a buffer takes every write.
func gzippedSize(text string) int {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return packed.Len()
}
