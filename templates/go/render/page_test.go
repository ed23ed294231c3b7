package render

import "testing"

func TestAdditionsAreReadBack(t *testing.T) {
	const client, head = "// Code generated\nrun()", "<!doctype html><head>"
	for _, c := range []struct {
		page  string
		added Additions
	}{
		{head + "<p>", Additions{Data: "null"}},
		{head + "<p>", Additions{Client: client, Data: "null"}},
		{head + DataElement + DataMarker, Additions{Data: `{"a":[1]}`}},
		{head + DataElement, Additions{Client: client, Data: "1"}},
	} {
		served := c.added.To(c.page)
		if got, exact := AdditionsTo(c.page, served); got != c.added || !exact {
			t.Errorf("%s: got %+v, exact: %t", served, got, exact)
		}
		if got, exact := AdditionsTo(c.page+"<p>edited", served); got != c.added || exact {
			t.Errorf("%s, against an edited page: got %+v, exact: %t", served, got, exact)
		}
	}
}
