package main

import (
	"fmt"
	"time"

	"github.com/synapsegen/synapsegen/examples/operations/mcpapps/ui"
)

var tones = map[string]ui.Tone{"healthy": ui.Good, "degraded": ui.Warning, "failing": ui.Bad}

func (t tools) drawServices(_ struct{}, out ServiceList) ui.Node {
	return ui.Table(out.Services, func(row *ui.Row, s Service) {
		row.Title("Service", ui.Text(s.Name))
		row.Cell("State", ui.Badge(s.State, tones[s.State]))
		row.Cell("Errors", ui.Percent(s.ErrorRate))
		row.Cell("CPU", ui.Meter(s.CPU, ui.Plain))
		row.Cell("Version", ui.Text(s.Version))
		row.Open(t.get.Call(ServiceRef{s.Name}))
		if s.State != "healthy" {
			row.Button("Roll back", t.draft.Call(Release{s.Name, s.Version}))
		}
	})
}

func (t tools) drawDetail(_ ServiceRef, d Detail) ui.Node {
	median := ui.Series("Median", d.Latency, func(s Sample) (time.Time, float64) { return s.At, s.Median })
	slowest := ui.Series("99th percentile", d.Latency, func(s Sample) (time.Time, float64) { return s.At, s.P99 })
	return ui.Section(d.Name,
		ui.Stats(
			ui.Stat("State", ui.Badge(d.State, tones[d.State])),
			ui.Stat("Errors", ui.Percent(d.ErrorRate)),
			ui.Stat("CPU", ui.Percent(d.CPU)),
			ui.Stat("Memory", ui.Bytes(d.Memory)),
		),
		ui.Section("Latency", ui.LineChart(median, slowest).Seconds()),
		ui.Section("Log", ui.Log(d.Log, func(e Event) ui.LogLine {
			return ui.LogLine{Time: e.At, Level: e.Level, Text: e.Message}
		})),
		ui.Section("Changed in "+d.Version, ui.Diff(d.Change)),
		ui.Button("Roll back", t.draft.Call(Release{d.Name, d.Version})),
	)
}

func (t tools) drawDraft(release Release, d Draft) ui.Node {
	return ui.Section(release.Service+" "+release.Version,
		ui.Form("Roll back", t.rollBack.Ask(func(fields *ui.Fields, in *Rollback) {
			*in = d.Rollback // with the key, which the user does not see
			fields.Add("Version", ui.OneOf(&in.To, d.Earlier...))
			fields.Add("Reason", &in.Reason, ui.Multiline)
		})),
	)
}

func drawRolledBack(_ Rollback, s Service) ui.Node {
	return ui.Notice(fmt.Sprintf("%s now runs %s.", s.Name, s.Version), ui.Good)
}
