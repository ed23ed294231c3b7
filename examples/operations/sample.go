package main

import (
	"fmt"
	"math"
	"time"
)

// The latest release of each service went out at this time, and shrank its pool of connections.
var released = time.Date(2026, time.March, 12, 9, 40, 0, 0, time.UTC)

const change = `--- a/deploy/%[1]s.yaml
+++ b/deploy/%[1]s.yaml
@@ -12,3 +12,3 @@
 database:
-  connections: %d
+  connections: %d
   timeout: 2s
`

func sampleFleet() *fleet {
	return &fleet{done: map[string]Rollback{}, deployments: []*deployment{
		sampleDeployment(Service{"checkout", "failing", "v2.14.0", 0.124, 0.93, 1_700_000_000}, "v2.13.2", "v2.13.1"),
		sampleDeployment(Service{"search", "degraded", "v5.3.1", 0.021, 0.71, 3_200_000_000}, "v5.3.0"),
		sampleDeployment(Service{"accounts", "healthy", "v1.42.0", 0.001, 0.34, 610_000_000}, "v1.41.3"),
		sampleDeployment(Service{"catalog", "healthy", "v3.8.2", 0.002, 0.48, 940_000_000}, "v3.8.1"),
		sampleDeployment(Service{"mailer", "healthy", "v0.19.4", 0.001, 0.12, 180_000_000}, "v0.19.3"),
	}}
}

func sampleDeployment(s Service, earlier ...string) *deployment {
	d := &deployment{
		releases: []Detail{{Service: s, Latency: sampleLatency(s.ErrorRate), Change: fmt.Sprintf(change, s.Name, 50, 5)}},
		log:      []Event{{released, "info", "Started " + s.Version}},
	}
	if s.State != "healthy" {
		d.log = append(d.log,
			Event{released.Add(94 * time.Second), "warn", "All 5 database connections are in use"},
			Event{released.Add(171 * time.Second), "error", "Gave up waiting for a connection after 2s"},
		)
	}
	for i, version := range earlier {
		was := Service{s.Name, "healthy", version, 0.001, 0.3, s.Memory}
		diff := fmt.Sprintf(change, s.Name, 40-10*i, 50-10*i)
		d.releases = append(d.releases, Detail{Service: was, Latency: sampleLatency(was.ErrorRate), Change: diff})
	}
	return d
}

// sampleLatency covers an hour, and rises after the release as far as the errors do.
func sampleLatency(errorRate float64) (samples []Sample) {
	for minute := -40.0; minute <= 20; minute += 2 {
		rise := errorRate * min(max(minute/6, 0), 1)
		samples = append(samples, Sample{
			At:     released.Add(time.Duration(minute) * time.Minute),
			Median: math.Round(60+1500*rise+6*math.Sin(minute)) / 1000,
			P99:    math.Round(210+5000*rise+24*math.Sin(minute*0.7)) / 1000,
		})
	}
	return samples
}
