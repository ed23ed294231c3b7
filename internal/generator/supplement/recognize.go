package supplement

import (
	"github.com/synapsegen/synapsegen/internal/generator/rename"
	"github.com/synapsegen/synapsegen/internal/generator/schema"
)

// Recognize returns the method that the message of each note has among the definitions, or "".
// The user's flag decides. Otherwise a note follows its definition, since methods can trade
// strings, and failing that its method.
func Recognize(notes []MessageNote, definitions []*schema.Node, renames rename.Flags) []string {
	methodOf, present := map[string]string{}, map[string]bool{}
	for _, d := range definitions {
		if method, ok := d.Method(); ok {
			methodOf[d.Name], present[method] = method, true
		}
	}
	methods := make([]string, len(notes))
	claimant := map[string]string{}
	for _, candidate := range []func(MessageNote) string{
		func(note MessageNote) string { return renames[note.Method] },
		func(note MessageNote) string { return methodOf[note.Definition] },
		func(note MessageNote) string { return note.Method },
	} {
		for i, note := range notes {
			method := candidate(note)
			if other, claimed := claimant[method]; methods[i] == "" && present[method] && (!claimed || other == note.Method) {
				methods[i], claimant[method] = method, note.Method
			}
		}
	}
	return methods
}
