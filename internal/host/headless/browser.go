// Package headless mounts views in the local host, in a browser that has no window.
package headless

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/chromedp/chromedp"

	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// unusedFeatures are features that start processes for each window: its toolbar and address bar, which nobody
// sees, and a spare. A browser ignores the names that it does not know.
var unusedFeatures = []string{
	"InitialWebUI", "WebUIReloadButton", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "PreloadTopChromeWebUI",
	"SpareRendererForSitePerProcess", "Translate", "MediaRouter", "OptimizationHints",
}

// sandboxProcesses would part a view with an opaque origin from its proxy. After such a view has
// changed its height, Chromium can go on sending its clicks to the proxy.
const sandboxProcesses = "IsolateSandboxedIframes"

const idleTabs = 8

// noSandbox is an environment variable, since it describes a machine and not a project.
const noSandbox = "CHROMIUM_NO_SANDBOX"

// A Browser is safe for concurrent use. It ends with our process, if it is not closed before.
type Browser struct {
	ctx   context.Context
	close func()
	idle  chan *tab
}

// Launch starts Chrome, Chromium or Edge, or the program that CHROMIUM names. ctx limits only the start.
func Launch(ctx context.Context) (*Browser, error) {
	path, err := find()
	if err != nil {
		return nil, err
	}
	unsandboxed, err := strconv.ParseBool(cmp.Or(os.Getenv(noSandbox), "0"))
	if err != nil {
		return nil, problem.Problem{Text: noSandbox + " must be 1 or 0", Remedy: "1 starts the browser without its sandbox."}
	}
	unsandboxed = unsandboxed || os.Getuid() == 0 // Chromium has none for root
	j, err := startJanitor()
	if err != nil {
		return nil, err
	}
	var cmd *exec.Cmd
	// chromedp's defaults stop background networking and sync.
	allocator, release := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.UserDataDir(filepath.Join(j.dir, "profile")),
		chromedp.WindowSize(windowWidth, windowHeight),
		chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", unsandboxed),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-features", strings.Join(append(unusedFeatures, sandboxProcesses), ",")),
		// The browser's own temporary files go into our folder. The path is relative, since a socket's must be short.
		chromedp.Env("TMPDIR=."),
		chromedp.ModifyCmdFunc(func(c *exec.Cmd) {
			cmd, c.Dir = c, j.dir
			detach(c)
		}),
	)...)
	// What chromedp would log is events that it does not know.
	browser, _ := chromedp.NewContext(allocator, chromedp.WithLogf(func(string, ...any) {}))
	b := &Browser{ctx: browser, idle: make(chan *tab, idleTabs), close: sync.OnceFunc(func() {
		release()
		j.cleanUp()
	})}

	stop := context.AfterFunc(ctx, release)
	err = chromedp.Do(browser)
	stop()
	if cmd != nil && cmd.Process != nil {
		j.watch(cmd.Process)
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		b.Close()
		return nil, problem.Problem{File: path, Text: "the browser did not start", Remedy: err.Error() + "\n" + launchAdvice(unsandboxed)}
	}
	context.AfterFunc(browser, b.Close) // after a crash, before its process id is given to another
	return b, nil
}

func launchAdvice(unsandboxed bool) string {
	const another = "Set CHROMIUM to use another one."
	if unsandboxed {
		return another
	}
	return "Its sandbox cannot start in many containers. If you trust the views, set " + noSandbox + "=1.\n" + another
}

// Close returns once the browser's processes and its profile are gone.
func (b *Browser) Close() { b.close() }
