// Package secret keeps the values that the user has declared secret out of what we print.
package secret

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Masked stands in the place of a secret.
const Masked = "[redacted]"

const (
	minMasked     = 4 // masking a shorter value would garble every message
	minCredential = 8 // a stand-in such as "test" is in results by chance
)

var (
	shortWord  = regexp.MustCompile(`^\w{1,7}$`)
	jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
)

// A Set holds the secrets of one server. It is safe for concurrent use, and its zero value is empty.
type Set struct {
	mu          sync.RWMutex
	forms       []string // longest first, since one may hold another
	credentials []string
}

// Add has these values masked.
func (s *Set) Add(values ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.forms = append(s.forms, formsOf(values, minMasked)...)
	slices.SortFunc(s.forms, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	s.forms = slices.Compact(s.forms)
}

// AddCredential is Add for a token or a client's secret, which no data may hold either.
func (s *Set) AddCredential(values ...string) {
	s.Add(values...)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.credentials = append(s.credentials, formsOf(values, minCredential)...)
	slices.Sort(s.credentials)
	s.credentials = slices.Compact(s.credentials)
}

// formsOf gives each value as it is, and as it looks in a URL and in JSON. A log is masked line by
// line, so each line counts as a value.
func formsOf(values []string, shortest int) (forms []string) {
	for line := range strings.Lines(strings.Join(values, "\n")) {
		if line = strings.TrimSpace(line); len(line) >= shortest {
			quoted, _ := json.Marshal(line)
			forms = append(forms, line, url.QueryEscape(line), url.PathEscape(line))
			forms = append(forms, string(quoted[1:len(quoted)-1]), strings.ReplaceAll(line, "/", `\/`))
		}
	}
	return forms
}

// Mask replaces each secret in a text. A short one is replaced only where it is a word of its own.
func (s *Set) Mask(text string) string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	for _, form := range s.forms {
		if !shortWord.MatchString(form) {
			text = strings.ReplaceAll(text, form, Masked)
		} else if strings.Contains(text, form) {
			text = regexp.MustCompile(`\b`+form+`\b`).ReplaceAllString(text, Masked)
		}
	}
	return text
}

// MaskJSON is Mask for the strings of a JSON text, which stays valid.
func (s *Set) MaskJSON(data string) string {
	return jsonString.ReplaceAllStringFunc(data, func(literal string) string {
		var text string
		_ = json.Unmarshal([]byte(literal), &text) // what is no string stays as it is
		if masked := s.Mask(text); masked != text {
			quoted, _ := json.Marshal(masked)
			return string(quoted)
		}
		return literal
	})
}

// CredentialIn reports whether a string in a JSON text holds a credential, also as base64, in which a page may be sent.
func (s *Set) CredentialIn(data []byte) bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	decoder := json.NewDecoder(bytes.NewReader(data))
	for decoder.UseNumber(); s.credentials != nil; {
		token, err := decoder.Token()
		if err != nil {
			break
		}
		text, _ := token.(string)
		blob, _ := base64.StdEncoding.DecodeString(text)
		isHeld := func(form string) bool { return strings.Contains(text, form) || bytes.Contains(blob, []byte(form)) }
		if slices.ContainsFunc(s.credentials, isHeld) {
			return true
		}
	}
	return false
}

// Copy passes on a log until it ends. It goes line by line, since a read may end within a secret.
func (s *Set) Copy(to io.Writer, log io.Reader) {
	for lines := bufio.NewReader(log); ; {
		line, err := lines.ReadString('\n')
		if _, _ = io.WriteString(to, s.Mask(line)); err != nil {
			return
		}
	}
}
