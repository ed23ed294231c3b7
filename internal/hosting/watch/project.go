package watch

import (
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/realpath"
)

func (w *Watcher) projectPath() string { return filepath.Join(w.set.Dir(), projectfile.Name) }

// followProject takes over the keys that can change while the preview runs, and names the others.
func (w *Watcher) followProject() error {
	edited, err := w.Settings()
	if err != nil {
		return err
	}
	if edited.Path != w.project.Path {
		return errors.New(projectfile.Name + " was added or removed. Start the preview again to apply that")
	}
	followed := *w.project // a copy, since work in the background may be reading it
	followed.Pages, followed.PagesOut, followed.Before, followed.WatchIgnore = edited.Pages, edited.PagesOut, edited.Before, edited.WatchIgnore
	followed.CSSVariables = edited.CSSVariables
	followed.Call = edited.Call // which only check reads
	if keys := differingKeys(&followed, edited); keys != nil {
		err = fmt.Errorf("%s: start the preview again to apply the change to %s", edited.Path, strings.Join(keys, ", "))
	} else {
		followed = *edited // with its new line numbers
	}
	w.before.due = w.before.due || !reflect.DeepEqual(followed.Before, w.project.Before)
	w.project = &followed
	return err
}

func differingKeys(a, b *projectfile.File) (keys []string) {
	valueA, valueB := reflect.ValueOf(*a), reflect.ValueOf(*b)
	for i, field := range reflect.VisibleFields(valueA.Type()) {
		if key := field.Tag.Get("yaml"); key != "" && !reflect.DeepEqual(valueA.Field(i).Interface(), valueB.Field(i).Interface()) {
			keys = append(keys, key)
		}
	}
	return keys
}

// listPages tells the set which pages the project file names now. After an error the last list stays.
func (w *Watcher) listPages() error {
	sources, err := w.project.PageSources()
	if err != nil {
		return err
	}
	byOutput := map[string]string{}
	if sources != nil {
		outs, err := bundle.Outputs(w.project.PagesOut, sources)
		if err != nil {
			return err
		}
		for i, source := range sources {
			byOutput[realpath.Of(outs[i])] = filepath.Join(realpath.Of(filepath.Dir(source)), filepath.Base(source))
		}
	}
	w.set.List(byOutput)
	return nil
}
