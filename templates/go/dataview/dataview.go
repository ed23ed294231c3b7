package dataview

import (
	_ "embed" // for the script
	"errors"
	"reflect"
	"sync"
)

//go:embed dataview.iife.js
var dataViewScript string

// DataView returns a view that shows a tool's result as a table or a card. T is the type of
// the result, and gives the order, the labels and the formats of its fields. DataView[any] goes by
// the result's own shape, so one view can serve every tool.
//
// A field may have a tag such as `view:"label=Budget,currency=EUR"`:
//
//	hide           not shown, though it is still sent, and an action may pass it
//	title          names its row or its card
//	badge          shown as a badge
//	plain          a number that is never grouped or rounded
//	multiline      text that a form asks for on several lines
//	secret         text that a form hides as it is typed, and that a result does not show
//	label=TEXT     its label
//	currency=CODE  an amount in this currency of ISO 4217
//
// Registering the view reports a bad tag or action. Leave its HTML, Script and Data as they are.
func DataView[T any](uri string, actions ...DataAction) *SynapseUI {
	layout, err := viewLayoutOf(reflect.TypeFor[T](), actions)
	return &SynapseUI{URI: uri, HTML: viewPage(layout), Script: NoScript, builtIn: &dataViewState{err: err}}
}

// A dataViewState is the data view as a builtInPage.
type dataViewState struct {
	err     error    // what is wrong with the layout
	openers sync.Map // what the page is told of each of its tools, by name
}

func (d *dataViewState) check(data any) error {
	if d.err == nil && data != nil {
		return errors.New("a data view shows its tool's result, so no data can be baked in")
	}
	return d.err
}
