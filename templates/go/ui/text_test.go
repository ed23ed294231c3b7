package ui

import (
	"testing"
	"time"
)

func TestLongText(t *testing.T) {
	lines := []*LogLine{{time.Date(2026, 3, 1, 23, 30, 0, 5, time.FixedZone("", -8*3600)), "WARN", "slow"}, nil, {}}
	log := Log(lines, func(line *LogLine) LogLine { return *line })
	lines[0].Text = "changed later"
	want(t, drawn(log), `{"kind":"log","lines":[{"time":"2026-03-02T07:30:00.000000005Z","level":"WARN","text":"slow"},{"text":""}]}`)
	want(t, drawn(Log(nil, func(string) LogLine { return LogLine{} })), `{"kind":"log","lines":[]}`)
	want(t, drawn(Code("\ta\r\n")), `{"kind":"code","text":"\ta\r\n"}`)
	want(t, drawn(Diff(ptr("-a\n+b"))), `{"kind":"diff","text":"-a\n+b"}`)
	want(t, drawn(Stack(Code(""), Diff((*string)(nil)), Image(nil, "", ""))), `{"kind":"stack","children":[]}`)
}

func TestImage(t *testing.T) {
	want(t, drawn(Image([]byte("<svg/>"), "Image/SVG+xml; charset=utf-8", "Logo")),
		`{"kind":"image","url":"data:image/svg+xml;base64,PHN2Zy8+","text":"Logo"}`)
	for _, mimeType := range []string{"", "png", "text/html", "image/png,a"} {
		want(t, drawn(Stack(Image([]byte{1}, mimeType, ""))), `{"kind":"stack","children":[]}`, "bad-drawing: ")
	}
}
