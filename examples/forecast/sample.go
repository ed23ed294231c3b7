package main

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// Forecast is what get_forecast returns. Rename a field, run go generate, and the view's types follow.
type Forecast struct {
	City string `json:"city"`
	Note string `json:"note" jsonschema:"says that this is sample data"`
	Days []Day  `json:"days"`
}

// Day is the weather of one day.
type Day struct {
	Name string `json:"name"`
	Sky  string `json:"sky" jsonschema:"sunny, cloudy, rain or snow"`
	Low  int    `json:"low" jsonschema:"in °C"`
	High int    `json:"high" jsonschema:"in °C"`
}

// Hours is what get_hours returns.
type Hours struct {
	Readings []Reading `json:"readings"`
}

// Reading is the temperature at one time of day.
type Reading struct {
	Time        string `json:"time"`
	Temperature int    `json:"temperature" jsonschema:"in °C"`
}

// samples are made up.
var samples = map[string][]Day{
	"Lisbon": {
		{"Mon", "sunny", 15, 24}, {"Tue", "sunny", 16, 26}, {"Wed", "cloudy", 15, 22},
		{"Thu", "rain", 13, 18}, {"Fri", "sunny", 14, 21},
	},
	"Oslo": {
		{"Mon", "snow", -6, -1}, {"Tue", "cloudy", -4, 1}, {"Wed", "sunny", -9, -3},
		{"Thu", "snow", -5, 0}, {"Fri", "rain", 0, 4},
	},
	"Nairobi": {
		{"Mon", "cloudy", 14, 25}, {"Tue", "rain", 15, 22}, {"Wed", "rain", 14, 21},
		{"Thu", "sunny", 13, 26}, {"Fri", "sunny", 14, 27},
	},
	"Tokyo": {
		{"Mon", "rain", 11, 16}, {"Tue", "cloudy", 10, 18}, {"Wed", "sunny", 9, 20},
		{"Thu", "sunny", 12, 22}, {"Fri", "cloudy", 13, 19},
	},
}

func sampleForecast(city string) (Forecast, error) {
	for name, days := range samples {
		if strings.EqualFold(name, strings.TrimSpace(city)) {
			return Forecast{City: name, Note: "Sample data, not a real forecast", Days: days}, nil
		}
	}
	return Forecast{}, fmt.Errorf("no sample data for %q; try %s", city, strings.Join(slices.Sorted(maps.Keys(samples)), ", "))
}

func sampleHours(city string, index int) (Hours, error) {
	forecast, err := sampleForecast(city)
	if err != nil {
		return Hours{}, err
	}
	if index < 0 || index >= len(forecast.Days) {
		return Hours{}, fmt.Errorf("day must be from 0 to %d", len(forecast.Days)-1)
	}
	day := forecast.Days[index]
	var hours Hours
	for hour := 6; hour <= 21; hour += 3 {
		warmth := (1 + math.Cos(float64(hour-15)*math.Pi/9)) / 2 // coldest at 6, warmest at 15
		temperature := day.Low + int(math.Round(warmth*float64(day.High-day.Low)))
		hours.Readings = append(hours.Readings, Reading{fmt.Sprintf("%02d:00", hour), temperature})
	}
	return hours, nil
}
