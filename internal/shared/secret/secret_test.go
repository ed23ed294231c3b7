package secret

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
	"testing/iotest"
)

func TestMask(t *testing.T) {
	var s Set
	t.Setenv("ADDRESS", "https://example.com/hush-path/mcp")
	s.Expand("${ADDRESS}")
	s.Add("hush/a+b=", "true", "1", "line one\nline two")
	for text, want := range map[string]string{
		`hush/a+b= hush%2Fa%2Bb%3D hush\/a+b=`: "[redacted] [redacted] [redacted]",
		"true is construed in line 1":          "[redacted] is construed in line 1",
		"Cannot POST /hush-path/mcp":           "Cannot POST [redacted]",
		"> line two":                           "> [redacted]",
	} {
		var log strings.Builder
		s.Copy(&log, iotest.OneByteReader(strings.NewReader(text)))
		if got := s.Mask(text); got != want || log.String() != want {
			t.Errorf("%s became %s, and %s in a log", text, got, log.String())
		}
	}
	if got, want := s.MaskJSON(`{"\u0061": true, "b": "\"hush\/a\u002bb="}`), `{"\u0061": true, "b": "\"[redacted]"}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCredentialIn(t *testing.T) {
	var s Set
	s.Add("Anderson")
	s.AddCredential("hush/token", "test")
	for data, want := range map[string]bool{
		`{"a": [1e999, "a hush\/toke\u006e"]}`: true,
		`{"hush/token": 1}`:                    true,
		`"` + base64.StdEncoding.EncodeToString([]byte("<p>hush/token")) + `"`: true,
		`["Anderson", "test"]`: false,
	} {
		if s.CredentialIn([]byte(data)) != want {
			t.Errorf("%s: want %v", data, want)
		}
	}
}

func TestArgumentsOf(t *testing.T) {
	for command, want := range map[string]string{
		"run|--api-key|a|-token=b|--dbPassword|c":                  "[{--api-key a} {-token b} {--dbPassword c}]",
		"sh|-c|CLIENT_SECRET='a' exec ./server":                    "[{CLIENT_SECRET a}]",
		"run|--db|postgres://me:a@db/app":                          "[{password a}]",
		"run|--keyword|a|--max-tokens|5|--token-file|b|key|c":      "[]",
		"run|--no-token|--key|${KEY}|--tls-key|secret.go|--secret": "[]",
		"run|--db=postgres://me:${PASSWORD}@db/app":                "[]",
	} {
		if got := fmt.Sprint(ArgumentsOf(strings.Split(command, "|"))); got != want {
			t.Errorf("%s gave %s", command, got)
		}
	}
}
