package jsonfile

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// CheckKeys refuses an object that has one key twice, where [Parse] would keep the last without a word.
// The file must be one that Parse takes.
func CheckKeys(name string, data []byte) error {
	text, err := Text(name, data)
	if err != nil {
		return err
	}
	if key, offset := repeatedKey(text, NewDecoder(text)); key != nil {
		return problem.Problem{
			File:   name,
			Place:  Position(text, offset),
			Text:   fmt.Sprintf("the key %q is given twice", key),
			Remedy: "Keep one of them.",
		}
	}
	return nil
}

// repeatedKey reads dec's next value, and returns nil if no key in it is repeated.
func repeatedKey(text []byte, dec *json.Decoder) (key json.Token, offset int) {
	opening, _ := dec.Token()
	if _, nests := opening.(json.Delim); !nests {
		return nil, 0
	}
	for seen := map[json.Token]bool{}; dec.More(); {
		if opening == json.Delim('{') {
			offset = len(text) - len(bytes.TrimLeft(text[dec.InputOffset():], " \t\r\n,"))
			if key, _ = dec.Token(); seen[key] {
				return key, offset
			}
			seen[key] = true
		}
		if key, offset = repeatedKey(text, dec); key != nil {
			return key, offset
		}
	}
	_, _ = dec.Token()
	return nil, 0
}
