// Command served prints the page on its standard input as the server half would serve it.
package main

import (
	"fmt"
	"io"
	"log"
	"os"

	"github.com/synapsegen/synapsegen/out/mcpapps"
)

func main() {
	page, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	ui := &mcpapps.SynapseUI{URI: "ui://test/view.html", HTML: string(page)}
	resource, err := ui.Resource()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(resource.Text)
}
