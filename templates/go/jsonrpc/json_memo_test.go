package jsonrpc

import (
	"encoding/json"
	"reflect"
	"runtime"
	"strings"
	"testing"
)

// The variants of a tree have the same keys, so only the type of "v", which comes last, tells them
// apart. Each reads "next" in another way.
type (
	tree                any
	unknownTree         json.RawMessage
	branch[Next, V any] struct {
		Next  Next      `json:"next,omitzero"`
		V     V         `json:"v"`
		Extra RawObject `json:"-"`
	}
	chain struct {
		Next  *chain    `json:"next,omitzero"`
		Extra RawObject `json:"-"`
	}
)

func declareTree(t *testing.T) {
	t.Helper()
	before := unions
	t.Cleanup(func() { unions = before })
	unions = unionTable{(*tree)(nil): {
		(*branch[tree, string])(nil),
		(*branch[*chain, bool])(nil),
		(*branch[json.RawMessage, Null])(nil),
		(*branch[tree, int64])(nil),
		unknownTree(nil),
	}}
}

func nestedTree(depth int, leaf string) []byte {
	return []byte(strings.Repeat(`{"next":`, depth) + leaf + strings.Repeat(`,"v":1}`, depth))
}

// Trying every variant afresh would take 2^9000 steps.
func TestTiesAtEveryLevelRoundTrip(t *testing.T) {
	declareTree(t)
	const leaf = `{"next":[1],"v":null,"more":{}}`
	input := nestedTree(9000, leaf)
	var v tree
	err := Unmarshal(input, &v)
	clear(input) // the value must not alias it
	if got, encodeErr := marshal(&v); err != nil || string(got) != string(nestedTree(9000, leaf)) {
		t.Errorf("got %.100s (%.100v, %.100v)", got, err, encodeErr)
	}
}

func TestTiesAllocateInProportion(t *testing.T) {
	declareTree(t)
	for leaf, wantPath := range map[string]string{`{"v":1}`: "", `{"v":[]}`: "next.next.v: want a string, got an array"} {
		allocated := func(depth int) uint64 {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			err := Unmarshal(nestedTree(depth, leaf), new(tree))
			runtime.ReadMemStats(&after)
			if (err == nil) != (wantPath == "") || err != nil && !strings.HasSuffix(err.Error(), wantPath) {
				t.Fatalf("%s: got %.100v", leaf, err)
			}
			return after.TotalAlloc - before.TotalAlloc
		}
		if small, large := allocated(1000), allocated(8000); large > 12*small {
			t.Errorf("%s: 8 times the depth takes %d times the memory", leaf, large/small)
		}
	}
}

// Once a union has looked ahead, the unions within it must not read the whole text again. The text
// is damaged after the first pass, which only a second pass would notice.
func TestALongValueIsScannedOnce(t *testing.T) {
	declareTree(t)
	p, _ := planFor(reflect.TypeFor[tree]())
	s := scanner{data: nestedTree(100, `{"v":1}`)}
	if err := p.decode(&s, reflect.New(p.typ).Elem()); err != nil {
		t.Fatal(err)
	}
	s.data[100*len(`{"next":`)] = '!'
	for level := range 50 {
		s.pos = level * len(`{"next":`)
		if members, err := s.members(nil); err != nil || len(members) != 2 {
			t.Fatalf("level %d has %d members (%v)", level, len(members), err)
		}
	}
}
