//go:build unix

package mcpclient

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == "fake" {
		fake(os.Args[2], os.Args[3])
		return
	}
	os.Exit(m.Run())
}

// fake is a stdio server with one habit. It notes what befalls it in a file.
func fake(habit, notes string) {
	note := func(text string) {
		file, _ := os.OpenFile(notes, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
		_, _ = file.WriteString(text + ";")
		_ = file.Close()
	}
	note("started")
	if line, ok := strings.CutPrefix(habit, "prints "); ok {
		fmt.Println(line)
	}
	var input io.Reader = os.Stdin
	if strings.HasPrefix(habit, "slow") {
		input = afterDiscover(input)
	}
	switch habit {
	case "slow-sdk":
		_ = sdkServer().Run(context.Background(), &mcp.IOTransport{Reader: io.NopCloser(input), Writer: os.Stdout})
		return
	case "parent": // as `go run` is
		child := exec.Command(os.Args[0], "fake", "lingers", notes)
		child.Stdin, child.Stdout, child.Stderr = os.Stdin, os.Stdout, os.Stderr
		_ = child.Run()
		return
	case "lingers":
		terminated := make(chan os.Signal, 1)
		signal.Notify(terminated, syscall.SIGTERM)
		defer func() {
			<-terminated
			time.Sleep(grace / 2)
			fmt.Fprintln(os.Stderr, "cleaning up")
			note("cleaned")
			time.Sleep(time.Minute)
		}()
	}
	stateless := strings.HasPrefix(habit, "slow-stateless")
	var cancelled json.RawMessage
	for lines := bufio.NewScanner(input); lines.Scan(); {
		var req struct {
			ID, Params json.RawMessage
			Method     string
		}
		_ = json.Unmarshal(lines.Bytes(), &req)
		send := func(key, value string) { fmt.Printf("{\"jsonrpc\":\"2.0\",\"id\":%s,%q:%s}\n", req.ID, key, value) }
		switch {
		case req.ID == nil:
			if req.Method == "notifications/cancelled" && habit == "plain" {
				note(string(req.Params))
			}
		case habit == "slow-stateless-cancels" && (cancelled == nil || bytes.Equal(cancelled, req.ID)):
			cancelled = req.ID // go-sdk answers neither a cancelled request nor one with its id, until it has ended
		case req.Method == "server/discover" && stateless:
			send("result", `{"supportedVersions":["2026-07-28"],"capabilities":{}}`)
		case req.Method == "initialize" && !stateless:
			send("result", `{"protocolVersion":"2025-11-25","capabilities":{},"serverInfo":{"name":"s","version":"1"}}`)
		case req.Method == "tools/list":
			send("result", fakePage(habit, string(req.Params)))
		case req.Method == "echo":
			send("result", string(req.Params))
		case req.Method == "quit" || habit == "exits":
			os.Exit(1)
		case req.Method == "hang" || habit == "ignores":
		case habit == "null-id":
			fmt.Println(`{"jsonrpc":"2.0","id":null,"error":{"code":-32601,"message":"no"}}`)
		default:
			send("error", `{"code":-32601,"message":"no","data":[9007199254740993]}`)
		}
	}
}

// afterDiscover returns all of input, but not before the client has given up on server/discover and sent initialize.
func afterDiscover(input io.Reader) io.Reader {
	var held bytes.Buffer
	for lines := bufio.NewScanner(io.TeeReader(input, &held)); lines.Scan(); {
		if strings.Contains(lines.Text(), `"method":"initialize"`) {
			break
		}
	}
	return io.MultiReader(&held, input)
}

func fakePage(habit, params string) string {
	switch {
	case habit == "empty-cursor" && params == "{}":
		return `{"tools":[{"name":"first"}],"nextCursor":""}`
	case habit == "always-empty":
		return `{"tools":[{"name":"a"}],"nextCursor":""}`
	case habit == "repeats":
		return `{"tools":[{"name":"a"}],"nextCursor":"x"}`
	case habit == "dropped":
		return `{"tools":[{"name":"a","inputSchema":{"x-mcp-header":"A"}}]}`
	}
	return `{"tools":[{"name":"a"}]}`
}

func fakeSource(t *testing.T, habit string) (source Source, notes func() string) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "notes")
	return Source{Command: []string{os.Args[0], "fake", habit, path}, Timeout: 30 * time.Second}, func() string {
		data, _ := os.ReadFile(path)
		return string(data)
	}
}

func TestCommandHabits(t *testing.T) {
	for _, c := range []struct {
		habit, tools, warning string
		starts                int
	}{
		{"ignores", "a", "", 1},
		{"null-id", "a", "", 1},
		{"exits", "a", "", 2},
		{"slow", "a", "", 1},
		{"slow-sdk", "a", "", 1},
		{"slow-stateless", "a", "", 1},
		{"slow-stateless-cancels", "a", "", 1},
		{"empty-cursor", "first a", "", 1},
		{"always-empty", "a", "", 1},
		{"repeats", "a", `the cursor "x"`, 1},
		{"dropped", "a", "go-sdk's client drops it", 1},
	} {
		t.Run(c.habit, func(t *testing.T) {
			source, notes := fakeSource(t, c.habit)
			warning := ""
			source.Warn = func(l problem.List) { warning += l.Error() }
			if got := toolNames(t, mustConnect(t, source)); got != c.tools {
				t.Errorf("tools %q, want %q", got, c.tools)
			}
			if !strings.Contains(warning, c.warning) || c.warning == "" && warning != "" {
				t.Errorf("warning %q, want %q", warning, c.warning)
			}
			if got := strings.Count(notes(), "started"); got != c.starts {
				t.Errorf("started %d times, want %d", got, c.starts)
			}
		})
	}
}

func TestJunkIsQuoted(t *testing.T) {
	for _, line := range []string{"Listening...", "2026/12/25 10:00:00 started", `{"level":"info"}`, "[INFO] up", "true story"} {
		t.Run(line, func(t *testing.T) {
			source, _ := fakeSource(t, "prints "+line)
			if _, err := Connect(t.Context(), source, names); !strings.Contains(fmt.Sprint(err), "log to stderr instead: "+line) {
				t.Error(err)
			}
		})
	}
}

func TestChildCleansUpAfterSIGTERM(t *testing.T) {
	source, notes := fakeSource(t, "parent")
	mustConnect(t, source).Close()
	if !strings.Contains(notes(), "cleaned") {
		t.Error(notes())
	}
}

func TestCall(t *testing.T) {
	source, notes := fakeSource(t, "plain")
	s := mustConnect(t, source)
	const params = `{"_meta":{"k":1},"n":9007199254740993,"contents":[null]}`
	indented := strings.ReplaceAll(params, ",", ",\n") // a message must still be one line
	if got, err := s.Call(t.Context(), "echo", []byte(indented)); string(got) != params {
		t.Errorf("got %s, %v", got, err)
	}
	var refusal *jsonrpc.Error
	if _, err := s.Call(t.Context(), "other", nil); !errors.As(err, &refusal) || string(refusal.Data) != "[9007199254740993]" {
		t.Errorf("got %#v", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if _, err := s.Call(ctx, "hang", nil); !errors.Is(err, context.DeadlineExceeded) {
		t.Error(err)
	}
	if _, err := s.Call(t.Context(), "quit", nil); !errors.Is(err, mcp.ErrConnectionClosed) {
		t.Error(err)
	}
	if err := s.Ended(); !strings.Contains(err.Error(), "exit status 1") {
		t.Error(err)
	}
	if !strings.Contains(notes(), `{"requestId":"call-3"}`) {
		t.Errorf("no cancellation in %s", notes())
	}
}
