package probe

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"reflect"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/synapsegen/synapsegen/internal/host/profile"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/output"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// An entry is all that one mount knows so far. page/api.ts explains the fields.
type entry struct {
	client, host, version string
	mount                 string
	automatic, learnt     profile.Values
	closing               bool
}

// A file gathers the entries of the first host that sends one.
type file struct {
	path string
	log  func(text string)

	mu      sync.Mutex
	sum     *entry
	closing string // the mount that the user said they would close
}

// add returns the facts to show, and why they were not written. That text reaches the host, so it has no path.
func (f *file) add(e entry) (facts profile.Values, refusal string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.sum == nil {
		f.sum = &entry{client: e.client, host: e.host, version: e.version, automatic: profile.Values{}, learnt: profile.Values{}}
	}
	if !f.sum.sameHost(e) {
		refusal = "this run has recorded another host. Start the probe again, with another --out."
		f.log("Not recorded: " + refusal)
		return e.facts(), refusal
	}
	f.merge(e)
	facts = f.sum.facts()
	if err := f.write(facts); err != nil {
		f.log(fmt.Sprint("Not recorded: ", err))
		return facts, "the file of --out cannot be written, or is no longer a profile of this host. The server's log has the reason."
	}
	f.log(fmt.Sprintf("Recorded %d of %d facts in %s", len(facts), len(profile.Table), f.path))
	return facts, ""
}

func (f *file) merge(e entry) {
	maps.Copy(f.sum.automatic, e.automatic)
	learnt := profile.Values{}
	if _, known := f.sum.learnt["teardown"]; !known && f.closing != "" && f.closing != e.mount {
		learnt["teardown"] = false
	}
	if e.closing {
		f.closing = e.mount
	}
	maps.Copy(learnt, e.learnt)
	if f.sum.learnt["contextChanges"] == true { // one change that was pushed outweighs one that was not
		delete(learnt, "contextChanges")
	}
	maps.Copy(f.sum.learnt, learnt)
}

// write keeps what the user has added to an earlier recording: its name, and its reports.
func (f *file) write(facts profile.Values) error {
	earlier, err := readEarlier(f.path)
	if err != nil {
		return err
	}
	r := profile.Recording{
		Name: nameFor(f.sum.host), Host: f.sum.host, Version: f.sum.version, Date: time.Now().UTC().Format(time.DateOnly),
		Measured: maps.Clone(facts), Reported: earlier.Reported,
	}
	if earlier.Host == "" || earlier.Host == r.Host {
		r.Name = cmp.Or(earlier.Name, r.Name)
	} else if earlier.Reported != nil {
		return problem.Problem{File: f.path, Text: "this has reports about another host, " + earlier.Host, Remedy: "Give --out another file."}
	}
	for _, report := range r.Reported {
		for name, value := range report.Facts {
			if measured, ok := facts[name]; ok && !reflect.DeepEqual(measured, value) {
				f.log(fmt.Sprintf("%s was measured as %v. To record that, remove it from the report %q.", name, measured, report.Source))
			}
			delete(r.Measured, name) // a profile gives each fact once
		}
	}
	data, err := profile.Encode(r)
	if err != nil {
		return err
	}
	return output.Replace(map[string][]byte{f.path: data})
}

func (e entry) facts() profile.Values {
	facts := maps.Clone(e.automatic)
	maps.Copy(facts, e.learnt)
	return facts
}

// sameHost does not go by names alone, since a product's desktop and web clients may share theirs. It also
// compares the facts that no window, theme or timing changes.
func (e entry) sameHost(other entry) bool {
	for _, fact := range profile.Table {
		steady := fact.Group == profile.Sandbox || fact.Group == profile.Requests || fact.Name == "advertises"
		a, b := e.automatic[fact.Name], other.automatic[fact.Name]
		if steady && a != nil && b != nil && !reflect.DeepEqual(a, b) {
			return false
		}
	}
	return e.client == other.client && e.host == other.host && e.version == other.version
}

// validated holds facts to the table, and gives them its types.
func validated(facts map[string]any) (profile.Values, error) {
	draft := profile.Recording{Format: profile.Format, Name: toolName, Date: time.DateOnly, Measured: facts}
	r, err := profile.Parse("the view's facts", jsonfile.Encode(draft))
	return r.Measured, err
}

// readEarlier allows a profile, an empty file, or none.
func readEarlier(path string) (earlier profile.Recording, err error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return earlier, nil
	} else if err != nil {
		return earlier, err
	}
	if info.Mode().IsRegular() && info.Size() <= profile.MaxSize {
		data, err := os.ReadFile(path)
		if err != nil || len(data) == 0 {
			return earlier, err
		}
		if earlier, err = profile.Parse(path, data); err == nil {
			return earlier, nil
		}
	}
	return earlier, problem.Problem{
		File:   path,
		Text:   "this is not a valid host profile, so the probe will not replace it",
		Remedy: "Give --out another file.",
	}
}

// plain makes one short line of what a host calls itself.
func plain(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || problem.IsInvisible(r) })
	return strings.TrimSpace(fmt.Sprintf("%.*s", profile.MaxName, strings.Join(words, " ")))
}

func nameFor(host string) string {
	words := strings.FieldsFunc(strings.ToLower(host), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return cmp.Or(strings.Join(words, "-"), "recorded")
}
