package main

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/synapsegen/synapsegen/internal/mcpclient"
	"github.com/synapsegen/synapsegen/internal/page/bundle"
	"github.com/synapsegen/synapsegen/internal/project/projectfile"
	"github.com/synapsegen/synapsegen/internal/shared/secret"
)

// settings returns the project file's settings, if there is one, with each flag in place of its key.
// The flags that say where the server is are left to [source].
func settings(c *cli.Context) (*projectfile.File, error) {
	f, err := projectfile.Find()
	if err != nil {
		return nil, err
	}
	for flag, key := range map[string]*string{
		"spec": &f.Spec, "out": &f.Out, "package": &f.Package, "ts-out": &f.TSOut, "server": &f.Server, "submission": &f.Submission,
	} {
		if c.IsSet(flag) {
			*key = c.String(flag)
		}
	}
	for flag, key := range map[string]*[]string{
		"rename": &f.Rename, "call": &f.Call, "host": &f.Host, "css-variables": &f.CSSVariables, "allow": &f.Allow,
	} {
		if c.IsSet(flag) {
			*key = c.StringSlice(flag)
		}
	}
	if c.IsSet("targets") {
		f.Targets = strings.Split(strings.ReplaceAll(c.String("targets"), " ", ""), ",")
	}
	if c.IsSet("timeout") {
		f.Timeout = c.Duration("timeout")
	}
	return f, bundle.CheckCSSVariables(f.CSSVariables)
}

// waysToServer counts the ways in which the command line says where the server is.
func waysToServer(c *cli.Context) (ways int) {
	for _, given := range []bool{c.String("url") != "", c.Args().Present(), c.IsSet("from")} {
		if given {
			ways++
		}
	}
	return ways
}

// source says where the server is. If the command line does, none of the file's keys for that
// apply, so that its credentials never go to another URL. choices names the ways to say so.
func source(c *cli.Context, f *projectfile.File, choices string) (s mcpclient.Source, err error) {
	switch ways := waysToServer(c); {
	case ways == 1:
		f.From = ""
		s = mcpclient.Source{URL: c.String("url"), Command: c.Args().Slice(), Header: http.Header{}, Secrets: &secret.Set{}}
		s.Advice = mcpclient.Advice{Timeout: "--timeout allows longer", Unauthorized: credentialsAdvice}
	case ways == 0 && f.HasServer():
		if c.IsSet("header") {
			f.Header = nil
		}
		if c.IsSet("token") || c.IsSet("client-id") {
			f.Token, f.ClientID, f.ClientSecret = "", "", ""
		} else if c.IsSet("client-secret") {
			f.Token, f.ClientSecret = "", ""
		}
		if s, err = f.Source(); err != nil {
			return s, err
		}
	case ways == 0 && f.Path != "":
		return s, usage(c, "set command or url in %s, or give one of %s", f.Path, choices)
	default:
		return s, usage(c, "give exactly one of %s", choices)
	}
	s.Timeout, s.Warn = cmp.Or(f.Timeout, c.Duration("timeout")), warn
	err = addCredentials(c, &s)
	return s, err
}
