package problem

import "testing"

func TestProblemsAreSortedByPosition(t *testing.T) {
	list := List{{File: "a", Place: "10:1"}, {File: "a", Place: "5:146"}, {File: "a", Place: "5:21"}}
	if got, want := list.Err().Error(), "a:5:21: \na:5:146: \na:10:1: "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
