package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/shared/invisible"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/output"
)

func writeOrCheck(c *cli.Context, set *output.Set) error {
	if !c.Bool("check") {
		return set.Write()
	}
	changes, err := set.Check()
	if err != nil || changes == nil {
		return err
	}
	printChanges(changes)
	fmt.Println("To update these, run the same command without --check.")
	return errFindings
}

func printChanges(changes []output.Change) {
	for _, change := range changes {
		printLine(string(change.State) + ": " + change.Path)
	}
}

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
		fmt.Println(invisible.Escape(strings.TrimSuffix(line, "\n")))
	}
	return err
}
