package codec

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/synapsegen/synapsegen/out/mcpapps"
)

// toolResult is a frame with four content blocks: about 500 bytes, and its structured content.
func toolResult(structured string) string {
	return `{"jsonrpc":"2.0","method":"ui/notifications/tool-result","params":{"content":[` +
		`{"type":"text","text":"Lisbon: sunny, 15 to 24 °C.","annotations":{"audience":["user"],"priority":0.5}},` +
		`{"type":"image","data":"iVBORw0KGgoAAAANSUhEUg==","mimeType":"image/png"},` +
		`{"type":"resource_link","uri":"file:///forecast.csv","name":"forecast.csv"},` +
		`{"type":"resource","resource":{"uri":"file:///notes.txt","mimeType":"text/plain","text":"Bring a hat."}}` +
		`],"isError":false,"structuredContent":` + structured + `}}`
}

// BenchmarkDecode takes turns with json.Unmarshal into a map, and reports our time over its time.
func BenchmarkDecode(b *testing.B) {
	var rows []string
	for i := range 17_000 {
		rows = append(rows, fmt.Sprintf(`{"id":%d,"name":"station %[1]d","reading":21.5,"ok":true}`, i))
	}
	for _, structured := range []string{`{"city":"Lisbon","high":24}`, `{"rows":[` + strings.Join(rows, ",") + `]}`} {
		frame := []byte(toolResult(structured))
		b.Run(fmt.Sprintf("%d_bytes", len(frame)), func(b *testing.B) {
			var ours, peer time.Duration
			for b.Loop() {
				var generic map[string]any
				start := time.Now()
				_, err := mcpapps.Decode(frame)
				middle := time.Now()
				if peerErr := json.Unmarshal(frame, &generic); err != nil || peerErr != nil {
					b.Fatal(err, peerErr)
				}
				ours, peer = ours+middle.Sub(start), peer+time.Since(middle)
			}
			b.ReportMetric(float64(ours.Nanoseconds())/float64(b.N), "ns/op")
			b.ReportMetric(float64(ours)/float64(peer), "x-map")
		})
	}
}
