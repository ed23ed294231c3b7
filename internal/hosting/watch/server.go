package watch

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/synapsegen/synapsegen/internal/hosting/host"
)

// serverGrace covers what a server writes just after its first answer, and in the call that the page repeats.
const serverGrace = 3 * time.Second

// A server holds what decides on a restart.
type server struct {
	loops       *loops
	causes      []string // why it is due to restart
	due         <-chan time.Time
	hasOldPages bool // whether a page was rebundled since it started
}

// restartFor asks for a restart, unless the server's own start made the change.
func (w *Watcher) restartFor(c change) {
	var written, isNews bool
	if !w.Remote { // connecting again writes nothing
		written, isNews = w.server.loops.wrote(c)
	}
	if isNews {
		w.warn(fmt.Sprintf("%s changes each time the server starts, so it was not restarted again. "+
			"Add what the server or its command writes to .gitignore or watch-ignore.", w.nameOf(c.path)))
	}
	if !written {
		w.restartBecause(w.nameOf(c.path) + " changed")
	}
}

func (w *Watcher) restartBecause(cause string) {
	if !slices.Contains(w.server.causes, cause) {
		w.server.causes = append(w.server.causes, cause)
	}
	w.server.due = time.After(restartDelay)
}

// restart leaves a server that we do not run alone, unless it needs connecting to.
func (w *Watcher) restart(ctx context.Context) {
	causes := w.server.causes
	w.server.causes, w.server.due = nil, nil
	if w.Remote && !w.isDown(ctx) {
		return
	}
	if len(causes) > 3 {
		causes = append(causes[:3], "and more")
	}
	w.say("Restarting: " + strings.Join(causes, ", ") + ".")
	w.server.hasOldPages = false
	w.server.loops.begin()
	w.host.Restart(host.ByWatch)
	w.awaitServer(ctx)
}

// awaitServer brings the types up to date once the server has answered.
func (w *Watcher) awaitServer(ctx context.Context) {
	run := w.server.loops.run
	w.inBackground(ctx, func() func() {
		tools, err := w.host.Ready(ctx)
		ended := time.Now()
		return func() {
			if run != w.server.loops.run {
				return
			}
			w.server.loops.ended = ended
			if err == nil {
				w.writeTools(ctx, tools)
			}
			w.checkTypesSoon()
		}
	})
}

func (w *Watcher) isDown(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Millisecond)
	defer cancel()
	_, err := w.host.Ready(ctx)
	return err != nil && ctx.Err() == nil
}
