// Render shows browser tests what the server half makes of pages and of CSP entries. It reads a
// JSON object with a list of each, and writes one with the rendered pages and the headers.
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/synapsegen/synapsegen/out/mcpapps"
)

func main() {
	var given struct{ Pages, Entries []string }
	if err := json.NewDecoder(os.Stdin).Decode(&given); err != nil {
		log.Fatal(err)
	}
	made := map[string][]string{}
	for _, page := range given.Pages {
		text, err := (&mcpapps.SynapseUI{HTML: page}).Render(nil)
		if err != nil {
			log.Fatal(err)
		}
		made["pages"] = append(made["pages"], text)
	}
	for _, entry := range given.Entries {
		made["headers"] = append(made["headers"], (&mcpapps.ResourceCSP{ConnectDomains: []string{entry}}).Header())
	}
	if err := json.NewEncoder(os.Stdout).Encode(made); err != nil {
		log.Fatal(err)
	}
}
