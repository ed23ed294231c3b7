package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/generator"
	"github.com/synapsegen/synapsegen/internal/host/preview"
	"github.com/synapsegen/synapsegen/internal/host/profile"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/project/watch"
)

func previewCommand() *cli.Command {
	return &cli.Command{
		Name:      "preview",
		Usage:     "show your server's views in a local host",
		ArgsUsage: "[-- COMMAND...]",
		Flags: serverFlags(
			cssVariablesFlag(),
			allowFlag(),
			&cli.UintFlag{Name: "port", Usage: "listen on port `N`", DefaultText: "any free one"},
			&cli.BoolFlag{Name: "watch", Usage: "rebundle a page or restart the server when a file in this folder changes"},
			&cli.StringSliceFlag{Name: "watch-ignore", Usage: "with --watch, do not react to files that match `PATTERN`, a line as in .gitignore"},
			&cli.BoolFlag{Name: "no-typecheck", Usage: "with --watch, leave out the type check", DisableDefaultText: true},
			&cli.StringFlag{Name: "host", Usage: "behave as the host `NAME`: " + profileNames(), DefaultText: "spec"},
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
			spec, err := generator.NewHostSpec(f.Spec, f.Rename...)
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
				Hosts:   append([]string{cmp.Or(c.String("host"), f.FirstHost(), profile.Default)}, f.HostFiles()...),
				Project: f,
			}
			options.AddCommand = func(tool string) string { return addLine(tool, f, from.Command) }
			if c.Bool("watch") {
				options.Watch = watchOptions(c, from.URL != "")
			}
			return preview.Run(ctx, options, func(address string) {
				fmt.Printf("Preview at %s\nPress Ctrl-C to stop.\n", address)
			})
		},
	}
}

func watchOptions(c *cli.Context, remote bool) *watch.Options {
	return &watch.Options{
		Settings: func() (*projectfile.File, error) {
			f, err := settings(c)
			if err == nil && c.IsSet("watch-ignore") {
				f.WatchIgnore = c.StringSlice("watch-ignore")
			}
			return f, err
		},
		Remote:      remote,
		NoTypeCheck: c.Bool("no-typecheck"),
		Print:       func(text string) { fmt.Fprintln(os.Stderr, text) },
	}
}

func profileNames() string { return strings.Join(profile.Names(), ", ") + ", or a profile's file" }
