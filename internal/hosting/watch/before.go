package watch

import (
	"context"
	"os"
	"time"

	"github.com/synapsegen/synapsegen/internal/project/build"
)

const (
	beforeGrace  = 2 * burstGap          // lets the news of a command's last writes arrive
	fileClockLag = 20 * time.Millisecond // a file's time comes from a clock that can be a tick behind ours
)

// before holds the state of the project's own commands. What they read is unknown, so any edit runs them.
type before struct {
	loops        *loops
	due, running bool
}

// runBeforeFirst runs the commands before watching begins, and returns when they began.
func (w *Watcher) runBeforeFirst(ctx context.Context) (began time.Time) {
	began = time.Now()
	if w.project.Before != nil {
		w.say("Running the before commands.")
		time.Sleep(fileClockLag) // so that even their first write is dated after began
		w.report(beforeFailed, build.Before(ctx, w.project))
	}
	w.before.loops.ended = time.Now()
	return began
}

// noteOutputs spares the commands a second run for each file that their first run wrote.
func (w *Watcher) noteOutputs(files []string, began time.Time) {
	for _, file := range files {
		if info, err := os.Stat(file); err == nil && info.ModTime().After(began) {
			w.before.loops.streaks[file] = streak{written: true}
			w.contents.update(file)
		}
	}
}

// runBeforeFor asks for a run, unless the commands made the change themselves.
func (w *Watcher) runBeforeFor(c change) {
	if w.project.Before == nil {
		return
	}
	written, isNews := w.before.loops.wrote(c)
	if isNews {
		w.warn(w.nameOf(c.path) + " changes each time the before commands run, so they were not run again.")
	}
	w.before.due = w.before.due || !written
}

func (w *Watcher) runBefore(ctx context.Context) {
	w.before.due, w.before.running = false, true
	w.before.loops.begin()
	project := w.project
	w.inBackground(ctx, func() func() {
		err := build.Before(ctx, project)
		time.Sleep(beforeGrace)
		return func() {
			w.readWaitingEvents() // a slow rebundle may have kept them waiting, and they belong to this run
			w.before.running, w.before.loops.ended = false, time.Now()
			w.report(beforeFailed, err)
			w.applyChanges(ctx) // they may have written a page into a folder that is not watched
		}
	})
}
