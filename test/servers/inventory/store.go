package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// An Item is a row of the list, and the record of get_item.
type Item struct {
	Name    string    `json:"name" view:"title"`
	SKU     string    `json:"sku" view:"label=SKU"`
	Kind    string    `json:"kind" view:"badge"`
	Stock   int       `json:"stock" view:"label=In stock"`
	Price   float64   `json:"price" view:"currency=EUR"`
	Updated time.Time `json:"updated"`
}

// An ItemList is the result of list_items.
type ItemList struct {
	Warehouse string `json:"warehouse"`
	Items     []Item `json:"items"`
}

// An ItemInput names an item.
type ItemInput struct {
	SKU string `json:"sku" jsonschema:"the item's stock-keeping unit, such as TL-104"`
}

// A RestockInput is the input of restock_item.
type RestockInput struct {
	ItemInput
	Quantity int `json:"quantity" jsonschema:"how many arrived"`
}

type store struct {
	mu    sync.Mutex
	items []Item
}

func sampleStore() *store {
	day := func(n int) time.Time { return time.Date(2026, time.March, n, 9, 30, 0, 0, time.UTC) }
	return &store{items: []Item{
		{"Claw hammer", "TL-104", "tool", 42, 18.5, day(2)},
		{"Cordless drill", "TL-220", "tool", 7, 129, day(9)},
		{"Wood screw", "FX-031", "fixing", 12500, 0.04, day(4)},
		{"Wall plug", "FX-058", "fixing", 800, 0.06, day(11)},
		{"Work gloves", "SF-012", "safety", 0, 6.9, day(12)},
	}}
}

func (s *store) list(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, ItemList, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return nil, ItemList{Warehouse: "Rotterdam", Items: slices.Clone(s.items)}, nil
}

func (s *store) get(_ context.Context, _ *mcp.CallToolRequest, in ItemInput) (*mcp.CallToolResult, Item, error) {
	return s.with(in.SKU, func(i int) Item { return s.items[i] })
}

func (s *store) restock(_ context.Context, _ *mcp.CallToolRequest, in RestockInput) (*mcp.CallToolResult, Item, error) {
	if in.Quantity < 1 {
		return nil, Item{}, errors.New("the quantity must be at least 1")
	}
	return s.with(in.SKU, func(i int) Item {
		s.items[i].Stock += in.Quantity
		s.items[i].Updated = time.Now()
		return s.items[i]
	})
}

func (s *store) remove(_ context.Context, _ *mcp.CallToolRequest, in ItemInput) (*mcp.CallToolResult, Item, error) {
	return s.with(in.SKU, func(i int) Item {
		removed := s.items[i]
		s.items = slices.Delete(s.items, i, i+1)
		return removed
	})
}

// with calls use with an item's index, under the lock, and returns its answer as a tool's result.
func (s *store) with(sku string, use func(i int) Item) (*mcp.CallToolResult, Item, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.items, func(item Item) bool { return item.SKU == sku })
	if i < 0 {
		return nil, Item{}, fmt.Errorf("no item has the SKU %q", sku)
	}
	return nil, use(i), nil
}
