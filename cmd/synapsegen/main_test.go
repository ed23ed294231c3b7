package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"synapsegen": main, "mockserver": mockServer})
}

// pagedServer lists five tools, two to a page.
func pagedServer() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "mock"}, &mcp.ServerOptions{PageSize: 2})
	for i := range 5 {
		server.AddTool(&mcp.Tool{Name: fmt.Sprint("tool", i), InputSchema: map[string]any{"type": "object"}}, nil)
	}
	return server
}

// viewServer has one tool, whose view is the file at path.
func viewServer(path string) *mcp.Server {
	const uri, mime = "ui://mock/view.html", "text/html;profile=mcp-app"
	server := mcp.NewServer(&mcp.Implementation{Name: "mock"}, nil)
	server.AddResource(&mcp.Resource{URI: uri, Name: "view", MIMEType: mime}, func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		page, err := os.ReadFile(path)
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: uri, MIMEType: mime, Text: string(page)}}}, err
	})
	server.AddTool(&mcp.Tool{Name: "show", InputSchema: map[string]any{"type": "object"}, Meta: mcp.Meta{"ui": map[string]any{"resourceUri": uri}}}, nil)
	return server
}

func mockServer() {
	switch os.Args[1] {
	case "pages":
		_ = pagedServer().Run(context.Background(), &mcp.StdioTransport{})
	case "view":
		_ = viewServer(os.Args[2]).Run(context.Background(), &mcp.StdioTransport{})
	case "exit":
		fmt.Fprintln(os.Stderr, "no database")
		os.Exit(3)
	case "chatter":
		fmt.Println("listening…")
		time.Sleep(time.Minute)
	case "hang":
		child := exec.Command("mockserver", "sleep")
		_ = child.Start()
		_ = os.WriteFile("pids", fmt.Append(nil, os.Getpid(), child.Process.Pid), 0o666)
		fmt.Fprintln(os.Stderr, "waiting for a lock")
		fallthrough
	case "sleep":
		time.Sleep(time.Minute)
	}
}

func TestCommands(t *testing.T) {
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return pagedServer() }, nil)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/drop" {
			panic(http.ErrAbortHandler)
		}
		if r.Header.Get("Authorization") != "Bearer a,b" {
			http.Error(w, "no token", http.StatusUnauthorized)
			return
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("URL", server.URL)
			env.Setenv("ADDRESS", server.Listener.Addr().String())
			env.Setenv("PINNED", testkit.Root("spec", "2026-01-26", "schema.json"))
			env.Setenv("RELEASE", testkit.Release(""))
			env.Setenv("LATEST", testkit.Release("2.2.0"))
			env.Setenv("TSC", testkit.Compiler("typescript"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "edit": edit, "pack": pack, "untouched": untouched, "gone": gone},
	})
}

// exits CODE ARGS... runs synapsegen.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := "0"
	if err := ts.Exec("synapsegen", args[1:]...); err != nil {
		code = strings.TrimPrefix(err.Error(), "exit status ")
	}
	if code != args[0] {
		ts.Fatalf("exit code %s, want %s", code, args[0])
	}
}

// edit FILE OLD NEW replaces all of OLD. Both may hold Go escapes.
func edit(ts *testscript.TestScript, _ bool, args []string) {
	escapes := strings.NewReplacer(`\n`, "\n", `\r`, "\r")
	text, old := ts.ReadFile(args[0]), escapes.Replace(args[1])
	if !strings.Contains(text, old) {
		ts.Fatalf("%s has no %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, old, escapes.Replace(args[2]))), 0o666))
}

// pack TARBALL FOLDER [ENTRY=FILE|ENTRY=MEBIBYTES|whole|cut]... makes a tarball as npm does, with changes.
func pack(ts *testscript.TestScript, _ bool, args []string) {
	entries := map[string]string{}
	for _, name := range []string{"package.json", "LICENSE", "dist/src/spec.types.d.ts", "dist/src/generated/schema.json"} {
		entries[name] = ts.ReadFile(filepath.Join(args[1], name))
	}
	if slices.Contains(args, "whole") {
		for _, name := range []string{"dist/src/constants.d.ts", "dist/src/server/index.d.ts"} {
			entries[name] = ts.ReadFile(filepath.Join(args[1], name))
		}
	}
	for _, change := range args[2:] {
		name, source, _ := strings.Cut(change, "=")
		if size, err := strconv.Atoi(source); err == nil {
			entries[name] = strings.Repeat(" ", size<<20)
		} else if source != "" {
			entries[name] = ts.ReadFile(source)
		}
	}
	var b bytes.Buffer
	zipped, _ := gzip.NewWriterLevel(&b, gzip.BestSpeed)
	archive := tar.NewWriter(zipped)
	for name, text := range entries {
		ts.Check(archive.WriteHeader(&tar.Header{Name: "package/" + name, Size: int64(len(text)), Mode: 0o644}))
		_, _ = archive.Write([]byte(text))
	}
	ts.Check(archive.Close())
	ts.Check(zipped.Close())
	if args[len(args)-1] == "cut" {
		b.Truncate(b.Len() - 6)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), b.Bytes(), 0o666))
}

// untouched FILE ARGS... runs synapsegen, and fails if that replaces or writes to FILE.
func untouched(ts *testscript.TestScript, _ bool, args []string) {
	long := time.Unix(1e9, 0)
	ts.Check(os.Chtimes(ts.MkAbs(args[0]), long, long))
	ts.Check(ts.Exec("synapsegen", args[1:]...))
	if info, err := os.Stat(ts.MkAbs(args[0])); err != nil || !info.ModTime().Equal(long) {
		ts.Fatalf("%s was touched", args[0])
	}
}

// gone FILE fails if a process that FILE lists still runs.
func gone(ts *testscript.TestScript, _ bool, args []string) {
	_, err := exec.LookPath("ps") // or every process would seem to be gone
	ts.Check(err)
	for pid := range strings.FieldsSeq(ts.ReadFile(args[0])) {
		if state, _ := testkit.Try("", "ps", "-o", "stat=", "-p", pid); state != "" && !strings.HasPrefix(state, "Z") {
			ts.Fatalf("process %s is left, in state %s", pid, state)
		}
	}
}
