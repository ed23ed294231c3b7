package validate

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"

	"github.com/synapsegen/synapsegen/internal/generator/protocol"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

type entry struct {
	line  int
	from  string
	frame any
}

// File checks one frame, a JSON array of frames, or JSON Lines. It returns how many frames there were.
func (v *Validator) File(name string, data []byte) (int, []Fault, error) {
	entries, err := split(name, data)
	if err != nil {
		return 0, nil, err
	}
	s := v.NewSession()
	s.lone = len(entries) == 1
	shakesHands := slices.ContainsFunc(entries, func(e entry) bool {
		frame, _ := e.frame.(map[string]any)
		return frame["method"] == v.methodOf(protocol.Initialize) || frame["method"] == v.methodOf(protocol.Initialized)
	})
	s.ignoreOrder = s.lone || !shakesHands
	var all []Fault
	if !s.lone && !shakesHands && v.methodOf(protocol.Initialize) != "" {
		const text = "There is no handshake, so this is read as an excerpt and its order is not checked."
		all = append(all, Fault{Line: entries[0].line, Text: text, Warning: true})
	}
	for _, e := range entries {
		for _, f := range s.Check(e.from, e.frame) {
			f.Line = e.line
			all = append(all, f)
		}
	}
	return len(entries), all, nil
}

// split reads a run of JSON values, and takes an array among them for the frames in it.
func split(name string, data []byte) ([]entry, error) {
	text, err := jsonfile.Text(name, data)
	if err != nil {
		return nil, err
	}
	var entries []entry
	line, counted := 1, 0
	// next decodes the value at pos into v, and returns where the one after it starts.
	next := func(pos int, separators string, v any) (int, error) {
		dec := jsonfile.NewDecoder(text[pos:])
		if err := dec.Decode(v); err != nil {
			return 0, jsonfile.Locate(name, text, pos, err)
		}
		return skip(text, pos+int(dec.InputOffset()), separators), nil
	}
	frame := func(pos int, separators string) (int, error) {
		line, counted = line+bytes.Count(text[counted:pos], []byte("\n")), pos
		e := entry{line: line}
		end, err := next(pos, separators, &e.frame)
		if err != nil {
			return 0, err
		}
		if wrapper, _ := e.frame.(map[string]any); wrapper["jsonrpc"] == nil && (wrapper["from"] == View || wrapper["from"] == Host) {
			e.from, e.frame = wrapper["from"].(string), wrapper["frame"]
		}
		entries = append(entries, e)
		return end, jsonfile.CheckDepth(name, e.frame)
	}

	pos := skip(text, 0, "")
	if pos == len(text) {
		return nil, jsonfile.Locate(name, text, 0, io.EOF)
	}
	for pos < len(text) && err == nil {
		if text[pos] != '[' {
			pos, err = frame(pos, "")
			continue
		}
		item := skip(text, pos+1, "")
		pos, err = next(pos, "", new(json.RawMessage))
		for err == nil && text[item] != ']' {
			item, err = frame(item, ",")
		}
	}
	if err == nil && entries == nil {
		err = problem.Problem{File: name, Text: "the array holds no frame"}
	}
	return entries, err
}

func skip(text []byte, pos int, separators string) int {
	return len(text) - len(bytes.TrimLeft(text[pos:], " \t\r\n"+separators))
}
