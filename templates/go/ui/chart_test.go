package ui

import (
	"encoding/json"
	"math"
	"testing"
	"time"
)

func TestSeriesIsSortedAndKeepsItsGaps(t *testing.T) {
	type sample struct {
		at    time.Time
		value *float64
	}
	samples := []*sample{
		{time.UnixMilli(5), ptr(1e21)}, nil, {time.UnixMilli(-1), ptr(-0.5)}, {time.Time{}, ptr(7.0)},
		{time.UnixMilli(3), ptr(math.NaN())}, {time.UnixMilli(2), ptr(math.Inf(-1))}, {time.UnixMilli(4), nil},
		{time.UnixMilli(5), ptr(2.0)}, {time.Unix(1<<40, 0), ptr(7.0)},
	}
	at := func(s *sample) (time.Time, *float64) { return s.at, s.value }
	want(t, drawn(LineChart(Series("a", samples, at), Line{}, Series("b", nil, at))), `{"kind":"lines","series":[
		{"name":"a","times":[-1,2,3,4,5,5],"values":[-0.5,null,null,null,1e21,2]},{"name":"b","times":[],"values":[]}]}`)
}

func TestChartsAndTheirUnits(t *testing.T) {
	bars := BarChart([]json.Number{"2", "x"}, func(n json.Number) (string, json.Number) { return string(n), n })
	const data = `{"kind":"bars","bars":[{"label":"2","value":2},{"label":"x","value":null}]`
	waits := []time.Duration{time.Second / 4}
	line := Series("a", waits, func(d time.Duration) (time.Time, time.Duration) { return time.UnixMilli(1), d })
	for _, c := range []struct {
		node Node
		root string
	}{
		{bars.Percent(), data + `,"unit":{"kind":"percent"}}`},
		{bars.Money("EUR").Bytes(), data + `,"unit":{"kind":"bytes"}}`},
		{bars.Seconds(), data + `,"unit":{"kind":"duration"}}`},
		{bars.Money("EUR"), data + `,"unit":{"kind":"money","currency":"EUR"}}`},
		{bars.Money(""), data + `}`},
		{bars, data + `}`},
		{LineChart(line), `{"kind":"lines","series":[{"name":"a","times":[1],"values":[0.25]}],"unit":{"kind":"duration"}}`},
		{
			BarChart(waits, func(d time.Duration) (string, time.Duration) { return "a", d }),
			`{"kind":"bars","bars":[{"label":"a","value":0.25}],"unit":{"kind":"duration"}}`,
		},
		{BarChart([]*string{nil}, func(s *string) (string, int) { return *s, 1 }), `{"kind":"bars","bars":[]}`},
		{LineChart(), `{"kind":"lines","series":[]}`},
		{ChartNode{}, `null`},
		{Meter(float32(0.1), Bad), `{"kind":"meter","value":0.1,"tone":"bad"}`},
		{Meter(math.NaN(), Bad), `null`},
		{Meter(math.Inf(1), Bad), `{"kind":"percent","value":"Infinity"}`},
	} {
		want(t, drawn(c.node), c.root)
	}
}

func TestPlottedHasNoNegativeZero(t *testing.T) {
	if math.Signbit(plotted(math.Copysign(0, -1))) {
		t.Error("got -0")
	}
}
