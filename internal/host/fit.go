package host

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/host/profile"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// domainHashBytes is how much of the SHA-256 of the server's URL a hashed domain holds.
const domainHashBytes = 16

var domainHash = regexp.MustCompile(fmt.Sprintf(`^[0-9a-f]{%d}$`, 2*domainHashBytes))

// checkFit finds what one host refuses in a view that others take. serverURL is empty for a command.
func (d *declaration) checkFit(p profile.Profile, serverURL string) {
	if limit := profile.PageLimit.In(p); limit > 0 && len(d.html) > limit {
		grouped := message.NewPrinter(language.English).Sprint
		d.raise(finding.PageTooLarge, values{"host": p.Name, "size": grouped(len(d.html)), "limit": grouped(limit)})
	}

	key, suffix := d.spec.Policy.Domain, profile.DomainSuffix.In(p)
	domain, _ := wire.Member(d.meta, key).(string)
	if domain == "" || suffix == "" {
		return
	}
	sum := sha256.Sum256([]byte(serverURL))
	want := fmt.Sprintf("%x%s", sum[:domainHashBytes], suffix)
	v := values{
		"host": p.Name, "path": d.path(key), "got": quote(domain), "suffix": suffix, "want": want,
		"source": p.Source, "date": p.Date,
	}
	switch hash, ok := strings.CutSuffix(domain, suffix); {
	case !ok || !domainHash.MatchString(hash):
		d.raise(finding.DomainNotHashed, v)
	case strings.HasPrefix(serverURL, "https://") && domain != want: // no other URL can be the one that users add
		d.raise(finding.DomainOfOtherURL, v)
	}
}
