package diff

// A Diff lists the differences between two specs.
type Diff struct {
	Old      string   `json:"old"`
	New      string   `json:"new"`
	Breaking bool     `json:"breaking"`
	Findings []Change `json:"findings"` // sorted by ID
}

// A Change is one difference.
type Change struct {
	ID         string   `json:"id"`      // as "field-removed:HostContext.locale"
	Subject    string   `json:"subject"` // message, type, field, value or constant
	Kind       string   `json:"change"`  // added, removed, renamed or changed
	Breaks     Breaks   `json:"breaks"`
	Text       string   `json:"text"`
	Go         []string `json:"go"`
	TypeScript []string `json:"typescript"`
}

// Breaks says whom a change breaks.
type Breaks struct {
	Wire   bool `json:"wire"`   // peers on the two specs may misunderstand each other
	Source bool `json:"source"` // code that uses the generated identifiers may not compile
}

func (b Breaks) String() string {
	switch {
	case b.Wire && b.Source:
		return "breaks wire and source"
	case b.Wire:
		return "breaks wire"
	case b.Source:
		return "breaks source"
	}
	return "compatible"
}
