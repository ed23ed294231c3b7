package view

import (
	"fmt"
	"sync"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

// A toolListing is the tools that a server lists to the client behind one request, by name.
type toolListing map[string]*listingEntry

type listingEntry struct {
	definition any // in its SDK's own type
	meta       map[string]any

	once sync.Once // reads the two fields below
	tool drawing.Tool
	err  error
}

// A listingPage adds a page of tools/list to a listing, and returns the cursor of the next.
type listingPage func(cursor string, into toolListing) (next string, err error)

func readListing(ask listingPage) (listing toolListing, err error) {
	listing = toolListing{}
	asked := map[string]bool{}
	for cursor := ""; !asked[cursor]; { // the last page gives the cursor of the first
		asked[cursor] = true
		if cursor, err = ask(cursor, listing); err != nil {
			return nil, fmt.Errorf("asking the server for its tools: %w", err)
		}
	}
	return listing, nil
}

func (l toolListing) find(name string) (drawing.Tool, bool) {
	entry := l[name]
	if entry == nil {
		return drawing.Tool{}, false
	}
	entry.once.Do(func() { entry.tool, entry.err = listedTool(entry.definition) })
	return entry.tool, entry.err == nil
}
