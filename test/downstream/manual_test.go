package downstream

import (
	"bufio"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/synapsegen/synapsegen/internal/shared/process"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

// These are how docs/project.md says to run go, and so synapsegen, in each kind of project.
const (
	fromInit = "go"
	fromAdd  = "go -C .synapsegen"
)

var (
	block       = regexp.MustCompile("(?ms)^```(sh|console)\n(.*?)^```$")
	bareCommand = regexp.MustCompile(`(?m)^(\$ )?synapsegen `)
	address     = regexp.MustCompile(`127\.0\.0\.1:\d+`)
)

// page returns a page of docs, with its commands as a user types them in that kind of project.
func page(t *testing.T, name, kind string) string {
	text := testkit.Read(t, testkit.Root("docs", name))
	return bareCommand.ReplaceAllString(text, "${1}"+kind+" tool synapsegen ")
}

// follow runs each sh and console block of a page, in the folder where the one before it ended.
func follow(t *testing.T, page, dir string, env ...string) (printed string) {
	t.Helper()
	ended := filepath.Join(t.TempDir(), "dir")
	for _, match := range block.FindAllStringSubmatch(page, -1) {
		switch language, text := match[1], match[2]; {
		case language == "console":
			printed += console(t, dir, text, env...)
		case text != "scripts/test\n":
			printed += shell(t, dir, text+`printf %s "$PWD" >'`+ended+"'", env...)
			dir = testkit.Read(t, ended)
		}
	}
	return printed
}

// console runs the first line of a block, which must print the rest.
func console(t *testing.T, dir, text string, env ...string) (printed string) {
	t.Helper()
	command, shown, _ := strings.Cut(strings.TrimPrefix(text, "$ "), "\n")
	pattern := regexp.QuoteMeta(address.ReplaceAllString(shown, "127.0.0.1:…"))
	want := regexp.MustCompile("(?m)^" + strings.ReplaceAll(pattern, "…", ".+"))
	if address.MatchString(shown) {
		printed = serveUntil(t, want, dir, command, env...)
	} else {
		printed = shell(t, dir, command, env...)
	}
	if !want.MatchString(printed) {
		t.Errorf("the manual shows:\n%s\nbut it prints:\n%s", text, printed)
	}
	return printed
}

// serveUntil runs a command that does not end by itself, and ends it once it has printed what is wanted.
func serveUntil(t *testing.T, want *regexp.Regexp, dir, command string, env ...string) (printed string) {
	t.Helper()
	output, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = output.Close() }()
	cmd := process.Command([]string{"bash", "-ec", command}, dir, env...)
	cmd.Stdout, cmd.Stderr = writer, writer
	end, err := process.Start(cmd)
	_ = writer.Close()
	if err != nil {
		t.Fatal(err)
	}
	go func() { _ = cmd.Wait() }()
	defer end()

	_ = output.SetReadDeadline(time.Now().Add(5 * time.Minute))
	for lines := bufio.NewScanner(output); !want.MatchString(printed) && lines.Scan(); {
		printed += lines.Text() + "\n"
	}
	return printed
}

// followTheRest follows every page that has no test of its own, in a project from init.
func followTheRest(t *testing.T, dir string, env ...string) {
	paths, _ := filepath.Glob(testkit.Root("docs", "*.md"))
	for _, path := range paths {
		switch name := filepath.Base(path); name {
		case "getting-started.md", "bumping.md": // followed in full elsewhere
		case "existing-server.md", "figures.md": // test/add's sh blocks, and benchmarks
			if strings.Contains(testkit.Read(t, path), "```console") {
				t.Errorf("no test runs the console blocks of %s", name)
			}
		default:
			follow(t, page(t, name, fromInit), dir, env...)
		}
	}
}

// bump follows the page on bumping the spec.
func bump(t *testing.T, dir, kind string) {
	printed := follow(t, page(t, "bumping.md", kind), dir)
	testkit.WantAll(t, printed, "old: 2026-01-26, ext-apps 2.0.4", "message-added:ui/set-view-state")
}
