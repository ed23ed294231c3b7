package ui

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/synapsegen/synapsegen/templates/go/internal/drawing"
)

// A Line is one line of a [LineChart]. Make one with [Series].
type Line struct {
	name, unit string
	points     []point
}

type point struct {
	millis int64
	value  float64
}

// Series returns a line with a point for each item, in any order. It skips nil items and zero times.
// A nil value, NaN and an infinity leave a gap, as does a missing stretch of otherwise regular times.
func Series[T any, N Numeric](name string, items []T, at func(item T) (time.Time, N)) Line {
	points := make([]point, 0, len(items))
	for _, item := range items {
		if isNil(item) {
			continue
		}
		// The page can name only the years of RFC 3339.
		if t, n := at(item); !t.IsZero() && t.Year() >= 0 && t.Year() <= 9999 {
			points = append(points, point{t.UnixMilli(), plotted(n)})
		}
	}
	slices.SortStableFunc(points, func(a, b point) int { return cmp.Compare(a.millis, b.millis) })
	return Line{name, unitOf[N](), points}
}

// A ChartNode is the node that [LineChart] and [BarChart] return. Its values read as a [Number], or as a [Duration]
// if their type is [time.Duration]. Each of its methods returns a copy with another unit.
type ChartNode struct {
	kind, unit, currency string
	data                 func(*drawing.Canvas)
}

// LineChart shows series over time, on one scale.
func LineChart(series ...Line) ChartNode {
	series = slices.DeleteFunc(slices.Clone(series), func(line Line) bool { return line.points == nil })
	chart := ChartNode{kind: "lines", data: func(c *drawing.Canvas) {
		c.Array("series", func() {
			for _, line := range series {
				c.Object("", func() { line.draw(c) })
			}
		})
	}}
	for _, line := range series {
		chart.unit = cmp.Or(chart.unit, line.unit)
	}
	return chart
}

// BarChart shows a bar with a label for each item that is not nil, in the order given.
// A nil value, NaN and an infinity have a label and no bar.
func BarChart[T any, S Textual, N Numeric](items []T, bar func(item T) (label S, value N)) ChartNode {
	var labels []string
	var values []float64
	for _, item := range items {
		if !isNil(item) {
			label, n := bar(item)
			labels, values = append(labels, stringOf(label)), append(values, plotted(n))
		}
	}
	return ChartNode{kind: "bars", unit: unitOf[N](), data: func(c *drawing.Canvas) {
		c.Array("bars", func() {
			for i, label := range labels {
				c.Object("", func() {
					c.Text("label", label)
					c.Raw("value", appendPlotted(nil, values[i]))
				})
			}
		})
	}}
}

// Percent says that the values are fractions: 0.25 reads as 25%.
func (n ChartNode) Percent() ChartNode { return n.in("percent", "") }

// Bytes says that the values are sizes.
func (n ChartNode) Bytes() ChartNode { return n.in("bytes", "") }

// Seconds says that the values are lengths of time in seconds, which read as a [Duration].
func (n ChartNode) Seconds() ChartNode { return n.in("duration", "") }

// Money says that the values are whole units, not cents, of a currency of ISO 4217 such as "EUR".
func (n ChartNode) Money(currency string) ChartNode {
	if currency == "" {
		return n.in("", "")
	}
	return n.in("money", currency)
}

func (n ChartNode) in(unit, currency string) ChartNode {
	n.unit, n.currency = unit, currency
	return n
}

// Draw makes the chart a [Node].
func (n ChartNode) Draw(c *drawing.Canvas) {
	if n.data == nil {
		return
	}
	c.Object("", func() {
		c.Text("kind", n.kind)
		n.data(c)
		if n.unit != "" {
			c.Object("unit", func() {
				c.Text("kind", n.unit)
				if n.currency != "" {
					c.Text("currency", n.currency)
				}
			})
		}
	})
}

// Meter shows a fraction as a small bar beside its [Percent], in a cell or wherever else a value may stand.
func Meter[N Numeric](fraction N, tone Tone) Node {
	f := plotted(fraction)
	if !isFinite(f) {
		return Percent(fraction)
	}
	return nodeOf("meter", func(c *drawing.Canvas) {
		c.Raw("value", appendPlotted(nil, f))
		if name, isKnown := toneNames[tone]; isKnown {
			c.Text("tone", name)
		}
	})
}

// draw writes every point. The page thins them, since only it knows its width, and it reads out each one.
func (l Line) draw(c *drawing.Canvas) {
	scratch := make([]byte, 0, 32)
	c.Text("name", l.name)
	c.Array("times", func() {
		for _, p := range l.points {
			c.Raw("", strconv.AppendInt(scratch, p.millis, 10))
		}
	})
	c.Array("values", func() {
		for _, p := range l.points {
			c.Raw("", appendPlotted(scratch, p.value))
		}
	})
}

func unitOf[N Numeric]() string {
	if _, isDuration := any(*new(N)).(time.Duration); isDuration {
		return "duration"
	}
	return ""
}

// plotted returns a number as a chart has it: a duration in seconds, and NaN if there is none.
func plotted[N Numeric](n N) float64 {
	if d, isDuration := any(n).(time.Duration); isDuration {
		return d.Seconds()
	}
	f, err := strconv.ParseFloat(literalOf(n), 64)
	if err != nil {
		return math.NaN()
	}
	return cmp.Or(f, 0) // and never -0
}

func isFinite(f float64) bool { return !math.IsNaN(f) && !math.IsInf(f, 0) }

func appendPlotted(data []byte, f float64) []byte {
	if !isFinite(f) {
		return append(data, "null"...)
	}
	return strconv.AppendFloat(data, f, 'g', -1, 64)
}
