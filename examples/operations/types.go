package main

import "time"

// A Service is a row of the list.
type Service struct {
	Name      string  `json:"name"`
	State     string  `json:"state" jsonschema:"healthy, degraded or failing"`
	Version   string  `json:"version"`
	ErrorRate float64 `json:"errorRate" jsonschema:"the fraction of requests that fail"`
	CPU       float64 `json:"cpu" jsonschema:"the fraction of its limit that it uses"`
	Memory    int64   `json:"memory" jsonschema:"in bytes"`
}

// A ServiceList is the result of list_services.
type ServiceList struct {
	Services []Service `json:"services"`
}

// A ServiceRef names a service.
type ServiceRef struct {
	Service string `json:"service" jsonschema:"the service's name, such as checkout"`
}

// A Detail is the result of get_service.
type Detail struct {
	Service
	Latency []Sample `json:"latency" jsonschema:"in seconds"`
	Log     []Event  `json:"log"`
	Change  string   `json:"change" jsonschema:"what this version changed, as a unified diff"`
}

// A Sample is the latency at one time.
type Sample struct {
	At     time.Time `json:"at"`
	Median float64   `json:"median"`
	P99    float64   `json:"p99"`
}

// An Event is a line of a log.
type Event struct {
	At      time.Time `json:"at"`
	Level   string    `json:"level"`
	Message string    `json:"message"`
}

// A Release is the input of draft_rollback.
type Release struct {
	Service string `json:"service"`
	Version string `json:"version" jsonschema:"the version to undo, which is the one that runs"`
}

// A Draft is the result of draft_rollback.
type Draft struct {
	Rollback Rollback `json:"rollback" jsonschema:"the arguments for roll_back"`
	Earlier  []string `json:"earlier" jsonschema:"the versions that it can go back to"`
}

// A Rollback is the input of roll_back. The form shows a field's description as its help.
type Rollback struct {
	Service string `json:"service"`
	To      string `json:"to" jsonschema:"The version to go back to."`
	Reason  string `json:"reason,omitempty" jsonschema:"It goes into the service's log."`
	Key     string `json:"key" jsonschema:"The draft's key. A second call with it changes nothing."`
}
