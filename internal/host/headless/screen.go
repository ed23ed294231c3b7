package headless

import (
	"cmp"
	"context"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

const (
	windowWidth  = 1024
	windowHeight = 900
	// tallestPicture cuts a view whose height has run away.
	tallestPicture = 8000
)

// Click presses and releases the mouse at a point of the view's own viewport.
func (v *View) Click(ctx context.Context, x, y float64) error {
	var at struct{ X, Y float64 }
	if err := v.call(ctx, &at, "reveal", map[string]float64{"x": x, "y": y}); err != nil {
		return err
	}
	tab, cancel := v.tabContext(ctx)
	defer cancel()
	if err := chromedp.Do(tab, chromedp.MouseEvent(chromedp.MouseMoved, at.X, at.Y), chromedp.MouseClickXY(at.X, at.Y)); err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	return nil
}

// Screenshot returns a PNG of the view.
func (v *View) Screenshot(ctx context.Context) ([]byte, error) {
	var box struct {
		page.Viewport
		Fits bool
	}
	if err := v.call(ctx, &box, "measure", nil); err != nil {
		return nil, err
	}
	box.Height, box.Scale = min(box.Height, tallestPicture), 1
	tab, cancel := v.tabContext(ctx)
	defer cancel()
	if !box.Fits { // a frame of another site paints only the part that is in the window
		if err := chromedp.Do(tab, chromedp.EmulateViewport(windowWidth, int64(box.Height))); err != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
		defer func() { _, _ = chromedp.Call(tab, emulation.ClearDeviceMetricsOverride, struct{}{}) }()
		if err := v.call(ctx, nil, "measure", nil); err != nil {
			return nil, err
		}
	}
	picture, err := chromedp.Call(tab, page.CaptureScreenshot, page.CaptureScreenshotParams{Clip: &box.Viewport})
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	return picture.Data, nil
}
