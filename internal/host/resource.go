package host

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/mcpclient"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// listTime is how long a view waits for the list of resources, which a server need not have.
const listTime = 5 * time.Second

var (
	anyTag = regexp.MustCompile(`<[A-Za-z!]`)
	// Only space, comments and an XML declaration may come before the doctype.
	doctype = regexp.MustCompile(`(?i)^(?:\s|<!--(?:[^-]|-[^-]|--+[^->])*--+>|<\?[^>]*>)*` +
		`<!doctype\s*html\s*(?:>|system\s*["']about:legacy-compat)`)
)

// A lister gives the entry for a URI in the list of resources, or nil.
type lister func(uri string) any

// lister reads the list once, when it is first needed.
func (h *Host) lister(ctx context.Context, r *run) lister {
	all := sync.OnceValue(func() []any {
		ctx, cancel := context.WithTimeout(ctx, listTime)
		defer cancel()
		resources, _ := r.server.List(ctx, "resources/list", "resources")
		return resources
	})
	return func(uri string) any { return withURI(all(), uri) }
}

func withURI(items []any, uri string) any {
	if i := slices.IndexFunc(items, func(item any) bool { return wire.Member(item, "uri") == uri }); i >= 0 {
		return items[i]
	}
	return nil
}

// read returns the server's answer for the view, or nil after raising why there is none.
func (d *declaration) read(ctx context.Context, r *run, timeout time.Duration) (map[string]any, error) {
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	raw, err := r.call(limited, "resources/read", jsonfile.Encode(values{"uri": d.tool.ResourceURI}))
	switch {
	case err == nil:
		result := map[string]any{}
		if jsonfile.NewDecoder(raw).Decode(&result) != nil || result == nil {
			d.raise(finding.ResourceWithoutContents, nil)
			return nil, nil //nolint:nilerr // it is a finding
		}
		return result, nil
	case ctx.Err() != nil, errors.As(err, new(goneError)),
		errors.Is(err, mcpclient.ErrSilent), mcpclient.FaultOf(err) == mcpclient.Expired:
		return nil, err
	case limited.Err() != nil:
		d.raise(finding.ResourceSilent, values{"timeout": timeout.String()})
	case mcpclient.FaultOf(err) != mcpclient.NoFault:
		d.raise(finding.ResourceWithheld, values{"error": err.Error()})
	default:
		d.raise(finding.ResourceUnreadable, values{"error": failureOf(err).Message})
	}
	return nil, nil
}

func (d *declaration) checkResource(result map[string]any, listed lister) {
	names, uri := d.spec.Names, d.tool.ResourceURI
	contents, _ := result["contents"].([]any)
	item, ok := withURI(contents, uri).(map[string]any)
	if !ok && len(contents) > 0 {
		if item, ok = contents[0].(map[string]any); ok {
			d.raise(finding.ResourceOtherURI, values{"other": quote(item["uri"])})
		}
	}
	if !ok {
		d.raise(finding.ResourceWithoutContents, nil)
		return
	}
	entry := listed(uri)
	if got := item["mimeType"]; got != names.MIMEType {
		d.raise(finding.MIMEWrong, values{"got": quote(got), "want": names.MIMEType})
	} else if got := wire.Member(entry, "mimeType"); entry != nil && got != names.MIMEType {
		d.raise(finding.MIMEListed, values{"got": quote(got), "want": names.MIMEType})
	}
	d.checkHTML(item)
	d.checkResourceMeta(result, item, entry)
}

func (d *declaration) checkHTML(item map[string]any) {
	html, _ := item["text"].(string)
	if blob, ok := item["blob"].(string); ok && html == "" {
		decoded, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(blob, "=\r\n"))
		if err != nil {
			d.raise(finding.ResourceBadBlob, nil)
			return
		}
		if html = string(decoded); !utf8.ValidString(html) {
			d.raise(finding.NotUTF8, nil)
		}
	}
	html = strings.TrimPrefix(html, "\ufeff") // its line ends stay, since a host limits the size as served
	switch {
	case strings.TrimSpace(html) == "":
		d.raise(finding.ResourceEmpty, nil)
		return
	case !anyTag.MatchString(html):
		d.raise(finding.NotHTML, values{"start": fmt.Sprintf("%.60q", html)})
		return
	case !doctype.MatchString(html):
		d.raise(finding.NoDoctype, nil)
	}
	d.html = html
}
