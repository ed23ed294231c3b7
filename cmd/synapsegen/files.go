package main

import (
	"encoding/json"
	"os"
	"strings"

	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
)

func readInput(path string) (name string, data []byte, err error) {
	if path == "-" {
		data, err = jsonfile.ReadAll("stdin", os.Stdin)
		return "stdin", data, err
	}
	data, err = jsonfile.Read(path)
	return path, data, err
}

func printJSON(v any) error {
	data, err := json.MarshalIndent(v, "", "  ")
	for line := range strings.Lines(string(data)) {
		printLine(strings.TrimSuffix(line, "\n"))
	}
	return err
}
