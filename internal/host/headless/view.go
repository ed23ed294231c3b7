package headless

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/synapsegen/synapsegen/internal/host"
	"github.com/synapsegen/synapsegen/internal/host/finding"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/secret"
)

// Options say which view to mount, and how.
type Options struct {
	Tool    string
	Args    json.RawMessage // nil mounts the view with no call, as after a reload
	Result  json.RawMessage // if set, it is delivered and the tool is not called
	Profile string          // its name; "" is the host's first
	Dark    bool
}

// A Frame is one message between the host and the view.
type Frame struct {
	From string          `json:"from"` // "host" or "view"
	JSON json.RawMessage `json:"json"`
}

// A View is a mounted view, in a tab of its own.
type View struct {
	tab     context.Context
	close   func()
	options Options
	// Secrets are to be masked in whatever is printed of it.
	Secrets *secret.Set

	mu       sync.Mutex
	findings []finding.Finding
	frames   []Frame
	result   json.RawMessage
	left     bool
}

// Open mounts a view of a host from [StartHost], and does not wait for the view to load. ctx limits only this call.
func (b *Browser) Open(ctx context.Context, h *host.Host, o Options) (*View, error) {
	profile, err := h.Profile(o.Profile)
	if err != nil {
		return nil, err
	}
	o.Profile = profile.Name
	if _, err := h.Ready(ctx); err != nil {
		return nil, err
	}
	t, err := b.takeTab(ctx)
	if err != nil {
		return nil, fmt.Errorf("opening a tab: %w", cmp.Or(ctx.Err(), err))
	}
	v := &View{options: o, Secrets: h.Secrets()}
	var end context.CancelFunc
	v.tab, end = context.WithCancel(t.ctx)
	v.close = sync.OnceFunc(func() {
		defer end()
		if v.emptyTab() == nil {
			b.keepTab(t)
		} else {
			t.close()
		}
	})
	err = v.load(ctx, h.URL())
	if err == nil {
		err = v.call(ctx, nil, "open", map[string]any{
			"tool": o.Tool, "args": string(o.Args), "result": string(o.Result), "profile": o.Profile, "dark": o.Dark,
		})
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		v.Close()
		return nil, fmt.Errorf("opening the view of %q: %w", o.Tool, err)
	}
	return v, nil
}

func (v *View) load(ctx context.Context, url string) error {
	if err := chromedp.Listen(v.tab, v.onEvent); err != nil {
		return err
	}
	tab, cancel := v.tabContext(ctx)
	defer cancel()
	return chromedp.Do(tab, chromedp.Navigate(url))
}

// emptyTab fails if the tab is unfit for another view, as it is when this one is stuck.
func (v *View) emptyTab() error {
	ctx, cancel := context.WithTimeout(v.tab, finalAnswerTime)
	defer cancel()
	var sandboxOrigin string
	if err := v.call(ctx, &sandboxOrigin, "sandboxOrigin", nil); err != nil {
		return err
	}
	v.mu.Lock()
	v.left = true
	v.mu.Unlock()
	return empty(ctx, sandboxOrigin)
}

// onEvent keeps each Update of the page as it comes, so that nothing has to be asked of a page that hangs.
func (v *View) onEvent(event any) {
	called, ok := event.(*runtime.EventBindingCalled)
	if !ok {
		return
	}
	var update struct {
		Findings []finding.Finding
		From     string
		Frame    string
		Result   string
	}
	_ = json.Unmarshal([]byte(called.Payload), &update) // our own page wrote it
	v.mu.Lock()
	defer v.mu.Unlock()
	switch {
	case v.left: // the tab may have its next view
	case update.Findings != nil:
		v.findings = update.Findings
	case update.Frame != "":
		v.frames = append(v.frames, Frame{update.From, json.RawMessage(update.Frame)})
	case update.Result != "":
		v.result = json.RawMessage(update.Result)
	}
}

// tabContext returns the tab's context, ended early by ctx.
func (v *View) tabContext(ctx context.Context) (context.Context, context.CancelFunc) {
	tab, cancel := context.WithCancel(v.tab)
	stop := context.AfterFunc(ctx, cancel)
	return tab, func() {
		stop()
		cancel()
	}
}

// call runs a function of page/main.ts, and decodes what it gives into answer unless that is nil.
func (v *View) call(ctx context.Context, answer any, function string, argument any) error {
	tab, cancel := v.tabContext(ctx)
	defer cancel()
	script := fmt.Sprintf("run(%q, %s)", function, jsonfile.Encode(argument))
	text, err := chromedp.Run(tab, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	outcome := struct {
		Answer any
		Error  string
	}{Answer: answer}
	if err := json.Unmarshal([]byte(text), &outcome); err != nil || outcome.Error == "" {
		return err
	}
	return errors.New(outcome.Error)
}

// finalAnswerTime is how long the page has to say what it is still waiting for, or to leave.
const finalAnswerTime = 2 * time.Second

// Settle waits until nothing more is expected, and returns the findings. If ctx ends first, one of them says what hung.
func (v *View) Settle(ctx context.Context) []finding.Finding {
	start := time.Now()
	err := v.call(ctx, nil, "settle", nil)
	if err == nil {
		return v.Findings()
	}
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), finalAnswerTime)
	defer cancel()
	if ctx.Err() != nil && v.call(last, nil, "giveUp", time.Since(start).Round(time.Second).Seconds()) == nil {
		return v.Findings()
	}
	return append(v.Findings(), finding.PageLost.With(finding.Values{"tool": v.options.Tool, "host": v.options.Profile, "error": err.Error()}))
}

// Findings returns those that hold now.
func (v *View) Findings() []finding.Finding {
	v.mu.Lock()
	defer v.mu.Unlock()
	return slices.Clone(v.findings)
}

// Frames returns every frame so far, in order.
func (v *View) Frames() []Frame {
	v.mu.Lock()
	defer v.mu.Unlock()
	return slices.Clone(v.frames)
}

// Result returns the result of the opening call as the server gave it, or nil if there is none.
func (v *View) Result() json.RawMessage {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.result
}

// Ask puts one of the Questions of inspector-api.ts to the inspector in the view. answer is a pointer, or nil.
func (v *View) Ask(ctx context.Context, question, answer any) error {
	return v.call(ctx, answer, "ask", question)
}

// TearDown removes the view as its host would. The findings then say how that went.
func (v *View) TearDown(ctx context.Context) error { return v.call(ctx, nil, "tearDown", nil) }

// MountAgain follows [View.TearDown]. The view gets its saved state and the opening result, with no new call.
func (v *View) MountAgain(ctx context.Context) error { return v.call(ctx, nil, "mountAgain", nil) }

// Close removes the view, whatever it is doing.
func (v *View) Close() { v.close() }
