// Package schemas holds the structs from which each Go SDK infers tool schemas for test/tooltypes.
package schemas

// A Place is a struct that others hold.
type Place struct {
	City string `json:"city"`
}

// Nested has structs in a struct and in a slice.
type Nested struct {
	Owner struct {
		Name    string `json:"name"`
		Address Place  `json:"address"`
	} `json:"owner"`
	Stops []Place `json:"stops"`
}

// Optional has a key that may be left out.
type Optional struct {
	Query string `json:"query"`
	Limit int    `json:"limit,omitempty"`
}

// Nullable has required keys that may be null.
type Nullable struct {
	Note  *string `json:"note"`
	Place *Place  `json:"place"`
}

// Map has a map of one type, and a map of anything.
type Map struct {
	Scores map[string]float64 `json:"scores"`
	Free   map[string]any     `json:"free"`
}
