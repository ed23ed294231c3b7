package watch

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"github.com/synapsegen/synapsegen/internal/hosting/host"
)

// settling is how long after it has answered a server still counts as starting. It covers the call
// that the page repeats.
const settling = time.Second

// A server decides when to restart.
type server struct {
	Options
	host   Host
	notice func(string)

	mu      sync.Mutex
	starts  int            // how many were ours
	readyAt time.Time      // zero while the last of them is under way
	behind  bool           // whether a page was rebundled since then
	writes  map[string]int // the last start during which a file changed
	own     map[string]bool
}

// restart leaves a server that we do not run alone, unless it needs connecting to.
func (s *server) restart(ctx context.Context) {
	if s.Remote && !s.isDown(ctx) {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.starts, s.readyAt, s.behind = s.starts+1, time.Time{}, false
	s.host.Restart(host.ByWatch)
	go s.await(ctx, s.starts)
}

func (s *server) await(ctx context.Context, start int) {
	_, _ = s.host.Ready(ctx) // a start that failed is over too
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.starts == start {
		s.readyAt = time.Now()
	}
}

func (s *server) isDown(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Millisecond)
	defer cancel()
	_, err := s.host.Ready(ctx)
	return err != nil && ctx.Err() == nil
}

func (s *server) rebundled() {
	s.mu.Lock()
	s.behind = true
	s.mu.Unlock()
	s.host.Rebundled()
}

func (s *server) isBehind() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.behind
}

// wrote reports whether a changed file of data is the server's own. No system says who wrote a file,
// so it is taken to be if Git ignores it, or if it changes during the first start or during two in a row.
func (s *server) wrote(ctx context.Context, path string, isNew bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.own[path] {
		return true
	}
	keys := []string{path}
	if isNew { // a server may make up a name each time
		keys = append(keys, "*"+filepath.Ext(path))
	}
	repeats := false
	if s.readyAt.IsZero() || time.Since(s.readyAt) < settling {
		for _, key := range keys {
			last, ok := s.writes[key]
			repeats = repeats || s.starts == 0 || ok && last == s.starts-1
			s.writes[key] = s.starts
		}
	}
	if repeats && !s.Remote {
		s.notice(fmt.Sprintf("The server seems to write %s, so changes to it do not restart it.", path))
	}
	s.own[path] = repeats || gitIgnores(ctx, path)
	return s.own[path]
}

func gitIgnores(ctx context.Context, path string) bool {
	git := exec.CommandContext(ctx, "git", "check-ignore", "--quiet", "--", path)
	git.Dir = filepath.Dir(path)
	return git.Run() == nil
}
