package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/hosting/host"
	"github.com/synapsegen/synapsegen/internal/hosting/preview"
	"github.com/synapsegen/synapsegen/internal/page/rebundle"
)

func previewCommand() *cli.Command {
	return &cli.Command{
		Name:      "preview",
		Usage:     "show your server's components in a local host",
		ArgsUsage: "[-- COMMAND...]",
		Flags: serverFlags(
			&cli.UintFlag{Name: "port", Usage: "listen on port `N`", DefaultText: "any free one"},
			&cli.BoolFlag{Name: "watch", Usage: "rebundle a page or restart the server when a file in this folder changes"},
			&cli.StringFlag{Name: "host", Usage: "behave as the host `NAME` is reported to: " + profileNames(), DefaultText: "spec"},
		),
		Action: func(c *cli.Context) error {
			f, err := settings(c)
			if err != nil {
				return err
			}
			from, err := source(c, f, "--url and -- COMMAND")
			if err != nil {
				return err
			}
			spec, err := generator.NewHost(f.Spec, f.Rename...)
			if err != nil {
				return err
			}
			from.Stderr = os.Stderr
			ctx, stop := interruptible(c)
			defer stop()
			options := preview.Options{
				Spec:    spec,
				Source:  from,
				Port:    c.Uint("port"),
				Profile: cmp.Or(c.String("host"), f.FirstHost()),
				Project: host.Project{Dir: f.Dir, HasFile: f.Path != ""},
				Sources: rebundle.Find(f.Dir, f.Spec, f.Rename...),
				Watch:   c.Bool("watch"),
				Notice:  func(text string) { fmt.Fprintln(os.Stderr, "warning:", text) },
			}
			return preview.Run(ctx, options, func(address string) {
				fmt.Printf("Preview at %s\nPress Ctrl-C to stop.\n", address)
			})
		},
	}
}

func profileNames() string {
	var names []string
	for _, profile := range host.Profiles() {
		names = append(names, profile.Name)
	}
	return strings.Join(names, ", ")
}
