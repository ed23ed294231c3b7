package watch

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyChangesDuringRunsReachTheCap(t *testing.T) {
	for _, c := range []struct {
		name   string
		path   func(run int) string
		after  time.Duration // the run's end
		isLoop bool
	}{
		{"one file", func(int) string { return "data.json" }, time.Second, true},
		{"a new name each time", func(run int) string { return fmt.Sprint("cache-", run) }, 0, true},
		{"edits", func(int) string { return "main.go" }, serverGrace, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			server, runs := newCommand(serverGrace), 1
			for ; runs < 50; runs++ {
				server.end()
				time.Sleep(c.after)
				server.changed(c.path(runs))
				if _, loops := server.begin(); loops {
					break
				}
			}
			if (runs == maxRuns) != c.isLoop || (runs == 50) == c.isLoop {
				t.Errorf("%s: %d runs", c.name, runs)
			}
		})
	}
}

func TestTheFileOfALoopCanStillBeEdited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := newCommand(serverGrace)
		server.own["data.json"] = time.Now()
		server.end()
		for i, step := range []time.Duration{2, 2, 2, 4} { // it is written for longer than the grace
			time.Sleep(step * time.Second)
			if due := server.changed("data.json"); due != (step == 4) {
				t.Errorf("change %d: due is %v", i, due)
			}
		}
	})
}
