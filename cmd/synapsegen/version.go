package main

import (
	"fmt"
	"runtime/debug"

	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/generator"
)

func versionOrHelp(c *cli.Context) error {
	if !c.Bool("version") {
		return needsCommand(c)
	}
	fmt.Println("synapsegen", version())
	for _, entry := range generator.Specs("") {
		fmt.Println("built-in spec:", entry.Identity)
	}
	return nil
}

// version is that of the module, or else the revision that the program was built from.
func version() string {
	const unknown = "(devel)"
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return unknown
	}
	if v := info.Main.Version; v != "" && v != unknown {
		return v
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			return setting.Value
		}
	}
	return unknown
}
