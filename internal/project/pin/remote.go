package pin

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"
)

// fetchTime ends the wait for a remote that does not answer.
const fetchTime = 2 * time.Minute

// pushed pins the clone's commit in one of its remotes, or else says what stands in the way.
func pushed(ctx context.Context, clone string) (p *Pin, obstacle string) {
	git := func(args ...string) (string, error) {
		out, err := exec.CommandContext(ctx, "git", append([]string{"--no-optional-locks", "-C", clone}, args...)...).Output()
		return strings.TrimSpace(string(out)), err
	}
	// A folder inside some other repository prints its prefix too.
	head, err := git("rev-parse", "--show-prefix", "HEAD")
	if err != nil || strings.Contains(head, "/") {
		return nil, "git knows no commit of it"
	}
	if changes, err := git("status", "--porcelain"); err != nil || changes != "" {
		return nil, "that clone has changes that are not committed"
	}
	obstacle = "that clone has no remote that Go can name"
	remotes, _ := git("remote")
	for remote := range strings.FieldsSeq(remotes) {
		address, _ := git("config", "--get", "remote."+remote+".url")
		path := modulePath(address)
		if path == "" { // it may be a shorthand, which insteadOf expands
			address, _ = git("remote", "get-url", "--", remote)
			path = modulePath(address)
		}
		if path == "" {
			continue
		}
		if branches, _ := git("for-each-ref", "--contains", head, "refs/remotes/"+remote); branches == "" {
			obstacle = "that clone's commit is not pushed"
		} else if version := download(ctx, path, head); version == "" {
			// Go's own words may quote a URL with its password.
			obstacle = "go mod download " + path + "@" + head + " fails (a private repository needs GOPRIVATE)"
		} else {
			return &Pin{Path: path, Version: version}, ""
		}
	}
	return nil, obstacle
}

// download returns the version that Go gives a module's commit, if it can fetch it. Unless the repository
// is public, no proxy hears of its path, and so Go fetches it only if the user's GOPRIVATE covers it.
func download(ctx context.Context, path, commit string) string {
	ctx, cancel := context.WithTimeout(ctx, fetchTime)
	defer cancel()
	cmd := exec.CommandContext(ctx, "go", "mod", "download", "-json", path+"@"+commit)
	cmd.Dir, cmd.WaitDelay = os.TempDir(), time.Second // in a module, it would add to go.sum
	cmd.Env = append(cmd.Environ(), "GOWORK=off")
	if host, _, _ := strings.Cut(path, "/"); !slices.Contains(publicHosts, host) || !servesAnyone(ctx, "https://"+path) {
		cmd.Env = append(cmd.Env, "GOPROXY=off", "GOSUMDB=off")
	}
	var module struct{ Version string }
	if out, err := cmd.Output(); err != nil || json.Unmarshal(out, &module) != nil {
		return ""
	}
	return module.Version
}

// publicHosts are those on which a repository that needs no sign-in is public, as one on an intranet is not.
var publicHosts = []string{"github.com", "gitlab.com", "bitbucket.org", "codeberg.org"}

// servesAnyone asks for a repository as git would, with no credentials.
func servesAnyone(ctx context.Context, repository string) bool {
	address := repository + "/info/refs?service=git-upload-pack"
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, address, nil) // validPath has matched it
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return false
	}
	_ = response.Body.Close()
	return response.Header.Get("Content-Type") == "application/x-git-upload-pack-advertisement"
}

var validPath = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*(\.[a-z0-9-]+)+(/[\w.~-]+)+$`)

// modulePath returns Go's name for a git remote, without its user and password. A folder has none,
// and nor has a host with a port or without a dot.
func modulePath(remote string) string {
	if !strings.Contains(remote, "://") { // git's short form, user@host:path
		host, path, ok := strings.Cut(remote, ":")
		if !ok {
			return ""
		}
		remote = "ssh://" + host + "/" + strings.TrimPrefix(path, "/")
	}
	u, err := url.Parse(remote)
	if err != nil || u.Scheme == "file" {
		return ""
	}
	host := strings.ToLower(u.Host)
	path := host + strings.TrimSuffix(strings.TrimRight(u.Path, "/"), ".git")
	switch {
	case !validPath.MatchString(path):
		return ""
	case host == "github.com" || host == "bitbucket.org":
		return path
	default: // the suffix tells Go to use git, without asking the host
		return path + ".git"
	}
}
