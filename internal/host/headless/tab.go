package headless

import (
	"cmp"
	"context"
	"sync"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"
)

// A tab shows one view at a time. It is used again, since making one costs more than mounting a view.
type tab struct {
	ctx   context.Context
	close func()
}

// takeTab returns a tab that shows nothing and has nothing stored.
func (b *Browser) takeTab(ctx context.Context) (*tab, error) {
	select {
	case t := <-b.idle:
		return t, nil
	default:
	}
	// Tabs in one browser context would share storage, and a process that an endless loop in one of them stops.
	own, cancel := chromedp.NewContext(b.ctx, chromedp.WithNewBrowserContext())
	t := &tab{ctx: own, close: sync.OnceFunc(cancel)}
	stop := context.AfterFunc(ctx, t.close)
	defer stop()
	if err := t.prepare(); err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

func (t *tab) prepare() error {
	if err := chromedp.Do(t.ctx); err != nil {
		return err
	}
	_, downloadErr := chromedp.CallBrowser(t.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: "deny", BrowserContextID: chromedp.FromContext(t.ctx).BrowserContextID,
	})
	// Only one window has the focus, and views run side by side.
	_, focusErr := chromedp.Call(t.ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	_, bindErr := chromedp.Call(t.ctx, runtime.AddBinding, runtime.AddBindingParams{Name: "tell"})
	return cmp.Or(downloadErr, focusErr, bindErr)
}

// empty removes the view, and what it has stored under the sandbox's origin. ctx is derived from the tab's.
func empty(ctx context.Context, sandboxOrigin string) error {
	if err := chromedp.Do(ctx, chromedp.Navigate("about:blank")); err != nil {
		return err
	}
	// A frame's storage is kept apart by the site of the page around it, and this is how the browser spells that.
	_, storageErr := chromedp.Call(ctx, storage.ClearDataForStorageKey, storage.ClearDataForStorageKeyParams{
		StorageKey: sandboxOrigin + "/^0http://127.0.0.1", StorageTypes: "all",
	})
	_, cookieErr := chromedp.Call(ctx, storage.ClearCookies, storage.ClearCookiesParams{})
	return cmp.Or(storageErr, cookieErr)
}

func (b *Browser) keepTab(t *tab) {
	select {
	case b.idle <- t:
	default:
		t.close()
	}
}
