package host

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/synapsegen/synapsegen/internal/host/profile"
	"github.com/synapsegen/synapsegen/internal/shared/wire"
)

// domainHashBytes is how much of the SHA-256 of the server's URL a hashed domain holds.
const domainHashBytes = 16

var domainHash = regexp.MustCompile(fmt.Sprintf(`^[0-9a-f]{%d}$`, 2*domainHashBytes))

// checkFit finds what one host refuses in a view that others take. serverURL is empty for a command.
func (d *declaration) checkFit(profile profile.Profile, serverURL string) {
	if limit := profile.PageLimit; limit > 0 && len(d.html) > limit {
		grouped := message.NewPrinter(language.English).Sprint
		d.raise("page-too-large", values{"host": profile.Name, "size": grouped(len(d.html)), "limit": grouped(limit)})
	}

	key, suffix := d.spec.Policy.Domain, profile.DomainSuffix
	domain, _ := wire.Member(d.meta, key).(string)
	if domain == "" || suffix == "" {
		return
	}
	sum := sha256.Sum256([]byte(serverURL))
	want := fmt.Sprintf("%x%s", sum[:domainHashBytes], suffix)
	v := values{
		"host": profile.Name, "path": d.path(key), "got": quote(domain), "suffix": suffix, "want": want,
		"source": profile.Source, "date": profile.Date,
	}
	switch hash, ok := strings.CutSuffix(domain, suffix); {
	case !ok || !domainHash.MatchString(hash):
		d.raise("domain-not-hashed", v)
	case strings.HasPrefix(serverURL, "https://") && domain != want: // no other URL can be the one that users add
		d.raise("domain-of-other-url", v)
	}
}
