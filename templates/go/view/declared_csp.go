package view

import (
	"errors"
	"fmt"
	"log"
	"maps"
	"slices"
)

// checkDeclaredCSP returns an error for each entry that is not a source. One that browsers merely
// ignore goes to the log, which is standard error unless the program has moved it.
func (ui *SynapseUI) checkDeclaredCSP() error {
	lists, err := cspLists(ui.Meta)
	for _, key := range slices.Sorted(maps.Keys(lists)) {
		for _, entry := range lists[key] {
			if fault, warning := cspFault(entry); warning {
				log.Printf("warning: view %q: %q in the CSP's %s %s", ui.URI, entry, key, fault)
			} else if fault != "" {
				err = errors.Join(err, fmt.Errorf("%q in the CSP's %s %s", entry, key, fault))
			}
		}
	}
	return err
}
