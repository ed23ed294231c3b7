package main

import (
	"encoding/json"
	"testing"

	"github.com/synapsegen/synapsegen/examples/forecast/mcpapps"
	"github.com/synapsegen/synapsegen/viewtest"
)

func TestChooseADay(t *testing.T) {
	view := viewtest.Open(t, viewtest.Project(), "get_forecast", forecastArgs{City: "Oslo"})
	view.WaitText("#city", "Oslo")
	view.Click("#day-2")

	// The view asks for the first day's hours by itself.
	for _, want := range []hoursArgs{{"Oslo", 0}, {"Oslo", 2}} {
		var call struct{ Arguments hoursArgs }
		if err := json.Unmarshal(view.Sent(mcpapps.MethodToolsCall), &call); err != nil || call.Arguments != want {
			t.Errorf("the view asked for %+v (%v), want %+v", call.Arguments, err, want)
		}
	}

	view.Click("#map")
	var link struct{ URL string }
	if err := json.Unmarshal(view.Sent(mcpapps.MethodOpenLink), &link); err != nil || link.URL != "https://www.openstreetmap.org/search?query=Oslo" {
		t.Errorf("the view opened %q (%v)", link.URL, err)
	}
}
