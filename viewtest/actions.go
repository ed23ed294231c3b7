package viewtest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"
)

const retryInterval = 40 * time.Millisecond

// An obstacle is why an action cannot be done yet. Any other error is final.
type obstacle string

func (o obstacle) Error() string { return string(o) }

// retry repeats try while it meets an obstacle. A failure or an error finding ends the test.
func (v *View) retry(action string, try func(context.Context) error) {
	v.t.Helper()
	// A try that has begun may finish, so that a slow one does not hide the obstacle.
	ctx, cancel := context.WithTimeout(context.Background(), v.patience+actionTime)
	defer cancel()
	for start := time.Now(); ; time.Sleep(retryInterval) {
		v.stopOnError(v.page.Findings())
		err := try(ctx)
		switch {
		case err == nil:
			return
		case ctx.Err() != nil:
			v.stop(action + ": the view does not answer")
		case !errors.As(err, new(obstacle)):
			v.stop(fmt.Sprintf("%s: %v", action, err))
		case time.Since(start) > v.patience:
			v.stop(fmt.Sprintf("%s: after %s, %v", action, v.patience, err))
		}
	}
}

// A question is for the inspector in the view. Its kinds are in internal/host/browser/common/inspector-api.ts.
type question struct {
	Kind     string `json:"kind"`
	Selector string `json:"selector"`
	Target   target `json:"target"`
	Text     string `json:"text"`
}

// A target is what to act on: a selector, or else a kind and an accessible name.
type target map[string]string

func ask[T any](ctx context.Context, v *View, q question) (T, error) {
	var answer struct {
		Value    T
		Obstacle obstacle
	}
	err := v.page.Ask(ctx, q, &answer)
	if answer.Obstacle != "" {
		err = answer.Obstacle
	}
	return answer.Value, err
}

type point struct{ X, Y float64 }

// aim returns where to press an element that a user could press, and that is at rest.
func (v *View) aim(ctx context.Context, element target) (point, error) {
	q := question{Kind: "aim", Target: element}
	before, err := ask[point](ctx, v, q)
	if err != nil {
		return before, err
	}
	time.Sleep(retryInterval)
	after, err := ask[point](ctx, v, q)
	if err == nil && after != before {
		err = obstacle("it is still moving")
	}
	return after, err
}

// Click scrolls to an element and clicks it with the browser's mouse. It waits until exactly one visible
// element matches, and that element is enabled, not covered and no longer moving.
func (v *View) Click(selector string) {
	v.t.Helper()
	v.click(fmt.Sprintf("Click(%q)", selector), target{"selector": selector})
}

// Press is [View.Click] for the button, link, summary, checkbox, radio button, switch, tab or menu item
// that has exactly this accessible name. Any run of white space matches any other.
func (v *View) Press(name string) {
	v.t.Helper()
	v.click(fmt.Sprintf("Press(%q)", name), target{"kind": "control", "name": name})
}

func (v *View) click(action string, element target) {
	v.t.Helper()
	v.retry(action, func(ctx context.Context) error {
		at, err := v.aim(ctx, element)
		if err != nil {
			return err
		}
		if err := v.page.Click(ctx, at.X, at.Y); err != nil {
			return err
		}
		// If the view is gone, the click has closed or replaced it, and the findings will judge that.
		if hit, err := ask[bool](ctx, v, question{Kind: "hit"}); err == nil && !hit {
			return obstacle("the mouse does not reach it")
		}
		return ctx.Err()
	})
}

// Fill replaces the text of an input or a textarea, or chooses the option of a select that has this value
// or label. It waits as [View.Click] does. The view gets one input and one change event, and no key events.
func (v *View) Fill(selector, text string) {
	v.t.Helper()
	v.fill(fmt.Sprintf("Fill(%q, %.100q)", selector, text), target{"selector": selector}, text)
}

// Enter is [View.Fill] for the input, textarea or select that has exactly this accessible name.
func (v *View) Enter(label, text string) {
	v.t.Helper()
	v.fill(fmt.Sprintf("Enter(%q, %.100q)", label, text), target{"kind": "field", "name": label}, text)
}

func (v *View) fill(action string, field target, text string) {
	v.t.Helper()
	v.retry(action, func(ctx context.Context) error {
		_, err := v.aim(ctx, field)
		if err == nil {
			_, err = ask[any](ctx, v, question{Kind: "fill", Target: field, Text: text})
		}
		return err
	})
}

func (v *View) read(ctx context.Context, selector string) (string, error) {
	texts, err := ask[[]string](ctx, v, question{Kind: "read", Selector: selector})
	return strings.Join(texts, "\n"), err
}

// Text waits for a visible element, and returns its text as rendered, or its value if it is a field.
// The texts of several matches are joined with line breaks. To wait for a change, use [View.WaitText].
func (v *View) Text(selector string) (text string) {
	v.t.Helper()
	v.retry(fmt.Sprintf("Text(%q)", selector), func(ctx context.Context) (err error) {
		text, err = v.read(ctx, selector)
		return err
	})
	return text
}

// WaitText waits until [View.Text] contains want. Any run of white space matches any other.
func (v *View) WaitText(selector, want string) {
	v.t.Helper()
	v.retry(fmt.Sprintf("WaitText(%q, %q)", selector, want), func(ctx context.Context) error {
		text, err := v.read(ctx, selector)
		if err == nil && !strings.Contains(collapseSpace(text), collapseSpace(want)) {
			return obstacle(fmt.Sprintf("its text is %.1000q", text))
		}
		return err
	})
}

func collapseSpace(text string) string { return strings.Join(strings.Fields(text), " ") }

// Sent waits for the view to send a request or a notification, and returns its params. The method is a
// string, or a Method constant of your generated package. Each call returns the next message with that
// method, starting from the first that the view sent.
func (v *View) Sent(method any) (params json.RawMessage) {
	v.t.Helper()
	value := reflect.ValueOf(method) // a method cannot have a type parameter
	if value.Kind() != reflect.String {
		v.stop(fmt.Sprintf("Sent takes a string or a Method constant, not %T", method))
	}
	name := value.String()
	v.retry(fmt.Sprintf("Sent(%q)", name), func(context.Context) error {
		methods, all := v.sent()
		switch taken := v.taken[name]; {
		case len(all[name]) > taken:
			params = all[name][taken]
			v.taken[name]++
			return nil
		case taken > 0:
			return obstacle(fmt.Sprintf("the view has sent only the %d that Sent has already returned", taken))
		}
		return obstacle("the view has sent only " + strings.Join(methods, ", "))
	})
	return params
}

// sent returns the methods that the view has used, and the params of its messages by method.
func (v *View) sent() (methods []string, params map[string][]json.RawMessage) {
	params = map[string][]json.RawMessage{}
	for _, frame := range v.page.Frames() {
		var message struct {
			Method string
			Params json.RawMessage
		}
		if frame.From != "view" || json.Unmarshal(frame.JSON, &message) != nil || message.Method == "" {
			continue
		}
		if !slices.Contains(methods, message.Method) {
			methods = append(methods, message.Method)
		}
		params[message.Method] = append(params[message.Method], message.Params)
	}
	return methods, params
}

// Remount removes the view and mounts it again, as a host does when it has scrolled out of sight. The
// tool is not called again: the view gets the result that opened it, however old, and its view state if
// the host stores any.
func (v *View) Remount() {
	v.t.Helper()
	v.stopOnError(v.settle())
	v.retry("Remount()", v.page.TearDown)
	v.logWarnings(v.page.Findings()) // the next mount has findings of its own
	v.retry("Remount()", v.page.MountAgain)
	v.stopOnError(v.settle())
}

// Screenshot waits for the view to settle, and saves a PNG of it. It creates the file's folder.
func (v *View) Screenshot(path string) {
	v.t.Helper()
	v.stopOnError(v.settle())
	v.retry(fmt.Sprintf("Screenshot(%q)", path), func(ctx context.Context) error {
		png, err := v.page.Screenshot(ctx)
		if err != nil {
			return err
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		return os.WriteFile(path, png, 0o666)
	})
}
