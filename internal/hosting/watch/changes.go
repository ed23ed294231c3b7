package watch

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/synapsegen/synapsegen/internal/page/rebundle"
)

// A burst gathers changes that belong together, such as those of one save.
type burst struct {
	changed      map[string]time.Time
	gap, longest <-chan time.Time
}

func (b *burst) add(path string) {
	if b.changed == nil {
		b.changed, b.longest = map[string]time.Time{}, time.After(longestBurst)
	}
	b.changed[path], b.gap = time.Now(), time.After(burstGap)
}

func (w *Watcher) onEvent(event fsnotify.Event) {
	path := event.Name
	if event.Has(fsnotify.Remove | fsnotify.Rename) {
		w.folders.forget(path)
	}
	if event.Op != fsnotify.Chmod && (!isIrrelevant(path) || isGitignore(path) || w.isSource(path)) {
		w.burst.add(path)
	}
}

func (w *Watcher) readWaitingEvents() {
	for range len(w.folders.Events) {
		w.onEvent(<-w.folders.Events)
	}
}

func isGitignore(path string) bool { return filepath.Base(path) == gitignore }

// isSource reports whether a page uses path, or a file below it.
func (w *Watcher) isSource(path string) bool {
	return slices.ContainsFunc(w.sources, func(file string) bool { return rebundle.Within(file, path) })
}

// applyChanges ends a burst. It rebundles at once, and asks for whatever takes longer.
func (w *Watcher) applyChanges(ctx context.Context) {
	times := w.burst.changed
	w.burst = burst{}
	changed := slices.Sorted(maps.Keys(times))
	projectChanged := slices.Contains(changed, w.projectPath())
	if projectChanged {
		w.report(projectFault, w.followProject())
		w.checkTypesSoon()
	}
	if w.reported[generateFailed] != "" {
		w.report(generateFailed, w.generate())
	}
	if projectChanged || slices.ContainsFunc(changed, isGitignore) {
		w.watchTree()
	}
	files := slices.DeleteFunc(w.filesOf(changed), func(path string) bool {
		return w.set.Reread(path) || path == w.projectPath() || path == w.types.toolsFile
	})
	oldSources := w.sources
	w.showPages(ctx, changed)
	for _, path := range files {
		isSource := slices.Contains(oldSources, path) || w.isSource(path)
		if !isSource && w.ignorer.ignores(path, false) {
			continue
		}
		differs, cameOrWent := w.contents.update(path)
		if !differs {
			continue
		}
		c := change{path, timeOf(path, times), cameOrWent}
		w.runBeforeFor(c)
		// In a Go project, other such code is a view's types, a before command's input, or a module that nothing imports yet.
		if isSource || w.isGo && isViewCode(path) {
			w.checkTypesSoon()
		} else {
			w.restartFor(c)
		}
	}
}

// timeOf returns when a file changed, or else the nearest folder above it.
func timeOf(path string, times map[string]time.Time) time.Time {
	for times[path].IsZero() && path != filepath.Dir(path) {
		path = filepath.Dir(path)
	}
	return times[path]
}

// watchTree reads the rules for ignoring afresh, and watches every folder that they leave.
func (w *Watcher) watchTree() (files []string) {
	w.ignorer = newIgnorer(w.set.Dir(), w.project.WatchIgnore)
	files = w.folders.addTree(w.set.Dir())
	for _, file := range files {
		if _, known := w.contents[file]; !known {
			w.contents[file] = ""
		}
	}
	return files
}

// filesOf returns the sources and the tree's files at and below the changed paths, and watches any new folder.
func (w *Watcher) filesOf(changed []string) (files []string) {
	for _, path := range changed {
		if path != w.folders.root && !w.folders.inTree(path) {
			if slices.Contains(w.sources, path) {
				files = append(files, path)
			}
			continue
		}
		if _, isFile := w.contents[path]; !isFile { // perhaps a folder that is gone
			for file := range w.contents {
				if rebundle.Within(file, path) {
					files = append(files, file)
				}
			}
		}
		if !isDir(path) {
			files = append(files, path)
		} else if path == w.folders.root || !rebundle.Skipped(filepath.Base(path)) && !w.folders.ignored(path) {
			files = append(files, w.folders.addTree(path)...)
		}
	}
	slices.Sort(files)
	return slices.DeleteFunc(slices.Compact(files), isIrrelevant)
}

// showPages rebundles, and tells the host of the outcome.
func (w *Watcher) showPages(ctx context.Context, changed []string) {
	oldError := w.buildError
	differs, added := w.rebundle(changed)
	if w.buildError != oldError {
		w.host.SetBuildError(w.buildError)
	}
	if !differs {
		return
	}
	w.server.hasOldPages = true
	w.host.Rebundled()
	if added || w.isDown(ctx) { // it may embed a whole folder, or have refused the old page
		w.restartBecause("the server needs a new page")
	}
}

// rebundle reports whether a page differs, and whether one had no output until now.
func (w *Watcher) rebundle(changed []string) (differs, added bool) {
	w.set.SetCSSVariables(w.project.CSSVariables)
	listErr := w.listPages()
	unwritten := w.set.Unwritten()
	for again := true; again; again = len(changed) > 0 {
		differs = w.set.Rebuild(changed) || differs
		w.sources = w.set.Files()
		changed = w.folders.addFor(w.sources) // a file there may have changed before the watch began
	}
	w.buildError = textOf(errors.Join(listErr, w.set.Err()))
	return differs, w.set.Unwritten() < unwritten
}
