package watch

import (
	"slices"
	"time"
)

// maxRuns is the cap on runs in a row, each for a change during the last. No system says who wrote a
// file, and an author who saves often looks like a loop, so it is not lower.
const maxRuns = 10

// A command is the server's start, or the before commands: what runs again after a change, and may make one.
type command struct {
	grace   time.Duration // how long after its end a run may still write
	running bool
	ended   time.Time
	inRow   int
	causes  []string             // why it is due: the paths of files, or reasons
	own     map[string]time.Time // the files that it writes, and when each last changed
}

func newCommand(grace time.Duration) command {
	return command{grace: grace, own: map[string]time.Time{}}
}

// changed reports whether a file's change, or another cause, makes the command due.
func (c *command) changed(path string) bool {
	during := c.running || time.Since(c.ended) < c.grace
	if last, isOwn := c.own[path]; isOwn && (during || time.Since(last) < c.grace) {
		c.own[path] = time.Now()
		return false
	}
	if delete(c.own, path); !during {
		c.inRow = 0
	}
	c.causes = append(c.causes, path)
	return true
}

// begin takes the causes. At the cap it reports a loop, and their files are the command's own from then on.
func (c *command) begin() (causes []string, loops bool) {
	causes, c.causes = slices.Compact(slices.Sorted(slices.Values(c.causes))), nil
	if c.inRow++; c.inRow < maxRuns {
		return causes, false
	}
	c.inRow = 0
	for _, path := range causes {
		c.own[path] = time.Now()
	}
	return causes, true
}

func (c *command) end() { c.running, c.ended = false, time.Now() }
