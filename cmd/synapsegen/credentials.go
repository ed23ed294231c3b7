package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/mcpclient"
)

const credentialsAdvice = `pass credentials with --header, with --token '${TOKEN}', or with --client-id ID --client-secret '${SECRET}'`

// addCredentials reads the flags that may hold a secret. They take ${NAME}, since other users of a
// machine can read a command line.
func addCredentials(c *cli.Context, s *mcpclient.Source) (err error) {
	expand := func(flag, text string) string {
		text, unset := s.Secrets.Expand(text)
		if unset != nil {
			err = usage(c, "--%s needs the environment variable %s, which is not set", flag, unset[0])
		}
		return text
	}
	for _, header := range c.StringSlice("header") {
		name, value, ok := strings.Cut(header, ":")
		if !ok || s.URL == "" {
			return usage(c, `--header goes with --url, in the form "Name: value"`)
		}
		s.Header.Add(strings.TrimSpace(name), strings.TrimSpace(expand("header", value)))
	}
	given := &s.Credentials
	for flag, into := range map[string]*string{"token": &given.Token, "client-id": &given.ClientID, "client-secret": &given.ClientSecret} {
		if c.IsSet(flag) {
			*into = strings.TrimSpace(expand(flag, c.String(flag)))
		}
	}
	switch {
	case err != nil:
		return err
	case s.URL == "" && *given != mcpclient.Credentials{}:
		return usage(c, "--token, --client-id and --client-secret go with --url")
	case given.ClientSecret != "" && given.ClientID == "":
		return usage(c, "--client-secret goes with --client-id")
	case given.Token != "" && given.ClientID != "":
		return usage(c, "give --token or --client-id, and not both")
	}
	return nil
}
