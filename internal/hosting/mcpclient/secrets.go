package mcpclient

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

const (
	hidden = "[redacted]"
	// minSecret keeps a stand-in such as "test" from being cut out of every page and result.
	minSecret = 8
)

// secretName matches the headers and the keys of a query that hold credentials.
var secretName = regexp.MustCompile(`(?i)auth|cookie|key|token|secret|password|signature`)

// secrets takes our credentials out of all that a server sends, before anything else sees it.
type secrets struct {
	mu    sync.RWMutex
	forms []string // longest first, since one may hold another
}

func secretsOf(source Source) *secrets {
	s := &secrets{}
	s.add(source.Credentials.Token, source.Credentials.ClientSecret)
	for name, values := range source.Header {
		for _, value := range values {
			if secretName.MatchString(name) {
				s.addHeader(name, value)
			}
		}
	}
	if address, err := url.Parse(source.URL); err == nil {
		if password, ok := address.User.Password(); ok {
			s.add(password, base64.StdEncoding.EncodeToString([]byte(address.User.Username()+":"+password)))
		}
		for name, values := range address.Query() {
			if secretName.MatchString(name) {
				s.add(values...)
			}
		}
	}
	return s
}

func (s *secrets) addHeader(name, value string) {
	if strings.EqualFold(name, "Cookie") {
		for cookie := range strings.SplitSeq(value, ";") {
			_, content, _ := strings.Cut(cookie, "=")
			s.add(content)
		}
	} else if _, afterScheme, ok := strings.Cut(value, " "); ok {
		s.add(strings.TrimSpace(afterScheme))
	} else {
		s.add(value)
	}
}

// add notes each value, also as it looks in a URL and in JSON.
func (s *secrets) add(values ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, value := range values {
		if len(value) >= minSecret && !slices.Contains(s.forms, value) {
			quoted := encode(value)
			s.forms = append(s.forms, value, url.QueryEscape(value), string(quoted[1:len(quoted)-1]), strings.ReplaceAll(value, "/", `\/`))
		}
	}
	slices.SortFunc(s.forms, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	s.forms = slices.Compact(s.forms)
}

func (s *secrets) none() bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return len(s.forms) == 0
}

func (s *secrets) hide(text string) string {
	s.mu.RLock()
	defer s.mu.RUnlock()
	for _, form := range s.forms {
		text = strings.ReplaceAll(text, form, hidden)
	}
	return text
}

// hideInJSON rewrites only the strings that hold a secret, so that all else stays as the server wrote it.
func (s *secrets) hideInJSON(data []byte) (clean []byte) {
	if s.none() {
		return data
	}
	opened, done := -1, 0
	for i := 0; i < len(data); i++ {
		switch {
		case data[i] == '\\':
			i++
		case data[i] == '"' && opened < 0:
			opened = i
		case data[i] == '"':
			clean = append(append(clean, data[done:opened]...), s.hideInString(data[opened:i+1])...)
			opened, done = -1, i+1
		}
	}
	return append(clean, data[done:]...)
}

func (s *secrets) hideInString(literal []byte) []byte {
	var text string
	if len(literal) < minSecret || json.Unmarshal(literal, &text) != nil {
		return literal
	}
	if clean := s.hide(text); clean != text {
		return encode(clean)
	}
	if blob, err := base64.StdEncoding.DecodeString(text); err == nil { // as a view may be sent
		if clean := s.hide(string(blob)); clean != string(blob) {
			return encode([]byte(clean))
		}
	}
	return literal
}

func (s *secrets) hideInMessage(message jsonrpc.Message) {
	switch m := message.(type) {
	case *jsonrpc.Request:
		m.Params = s.hideInJSON(m.Params)
	case *jsonrpc.Response:
		m.Result = s.hideInJSON(m.Result)
		if m.Error == nil || s.none() {
			return
		}
		if own := new(jsonrpc.Error); errors.As(m.Error, &own) {
			m.Error = &jsonrpc.Error{Code: own.Code, Message: s.hide(own.Message), Data: s.hideInJSON(own.Data)}
		} else {
			m.Error = errors.New(s.hide(m.Error.Error()))
		}
	}
}
