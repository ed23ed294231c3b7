package watch

import (
	"path/filepath"
	"time"
)

// No system says who wrote a file, so a loop shows only as a file that changes during each run of a
// command. An author who saves often looks the same, so these limits on runs in a row depend on how
// likely that is.
const (
	limitFromLaunch = 3 // for a file that has changed before the end of every run so far
	limitLater      = 6
	limitForGo      = 20
)

// A change is a file that differs.
type change struct {
	path       string
	at         time.Time
	cameOrWent bool
}

// loops finds the files that a command writes each time it runs. For a server, a run ends with its first answer.
type loops struct {
	grace   time.Duration // how long after its end a run may still cause changes
	run     int           // counts from 1
	ended   time.Time     // zero while the run is under way
	foundIn int           // the last run in which a loop was found
	streaks map[string]streak
}

// A streak is one file's changes during runs in a row.
type streak struct {
	length, lastRun int
	lastChange      time.Time
	late            bool // one of them came after its run's end
	written         bool // by the command, as far as we can tell
}

func newLoops(grace time.Duration) *loops {
	return &loops{grace: grace, run: 1, streaks: map[string]streak{}}
}

func (l *loops) begin() { l.run, l.ended = l.run+1, time.Time{} }

// wrote reports whether a change is the command's own, and whether it is the first sign of a loop in this run.
func (l *loops) wrote(c change) (written, isNews bool) {
	keys := []string{c.path}
	if c.cameOrWent { // a command may make up a name each time
		keys = append(keys, "*"+filepath.Ext(c.path))
	}
	known := false
	for _, key := range keys {
		s := l.extend(l.streaks[key], c)
		known, written = known || s.written && l.streaks[key].written, written || s.written
		l.streaks[key] = s
	}
	if isNews = written && !known && l.foundIn != l.run; isNews {
		l.foundIn = l.run
	}
	return written, isNews
}

func (l *loops) extend(s streak, c change) streak {
	underWay := l.ended.IsZero() || c.at.Before(l.ended)
	during := underWay || c.at.Sub(l.ended) < l.grace
	switch {
	case s.written && (during || c.at.Sub(s.lastChange) < l.grace):
	case !during: // an edit, whatever we thought of this file
		return streak{}
	case s.lastRun == l.run-1:
		s.length++
	case s.lastRun != l.run:
		s = streak{length: 1}
	}
	s.lastRun, s.lastChange, s.late = l.run, c.at, s.late || !underWay
	limit := limitLater
	if s.length == l.run && !s.late {
		limit = limitFromLaunch
	} else if filepath.Ext(c.path) == ".go" {
		limit = limitForGo
	}
	// The runs of a loop were cut short, so the one that is left to finish may write more files.
	s.written = s.written || s.length >= limit || underWay && l.foundIn == l.run && limit != limitForGo
	return s
}
