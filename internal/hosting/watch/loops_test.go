package watch

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestHowManyStartsMakeALoop(t *testing.T) {
	for _, c := range []struct {
		name, path string
		firstRun   int
		after      time.Duration // the server's answer
		want       int           // 0 for never
	}{
		{"a build", "dist/a.js", 1, -time.Second, limitFromLaunch},
		{"a stamp", "stamp.go", 1, -time.Second, limitFromLaunch},
		{"a new name each time", "cache-N.json", 1, -time.Second, limitFromLaunch},
		{"the repeated call", "data.json", 1, time.Second, limitLater},
		{"a loop that an edit began", "data.json", 3, -time.Second, limitLater},
		{"saves while Go compiles", "main.go", 2, -time.Second, limitForGo},
		{"edits", "config.json", 1, serverGrace, 0},
	} {
		l, now, got := newLoops(serverGrace), time.Unix(0, 0), 0
		for ; got == 0 && l.run < 50; l.begin() {
			now = now.Add(time.Minute)
			if l.ended = now; l.run < c.firstRun {
				continue
			}
			path := strings.Replace(c.path, "N", fmt.Sprint(l.run), 1)
			if written, isNews := l.wrote(change{path, now.Add(c.after), path != c.path}); written && isNews {
				got = l.run - c.firstRun + 1
			}
		}
		if got != c.want {
			t.Errorf("%s: a loop after %d starts, want %d", c.name, got, c.want)
		}
	}
}

func TestTheFileOfALoopCanStillBeEdited(t *testing.T) {
	l, now := newLoops(serverGrace), time.Unix(0, 0)
	l.streaks["data.json"], l.ended = streak{written: true}, now
	for i, step := range []time.Duration{2, 2, 2, 4} { // it is written for longer than the grace
		now = now.Add(step * time.Second)
		if written, _ := l.wrote(change{path: "data.json", at: now}); written != (step == 2) {
			t.Errorf("change %d: written is %v", i, written)
		}
	}
}
