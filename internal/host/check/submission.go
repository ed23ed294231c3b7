package check

import (
	"context"
	"fmt"

	"github.com/synapsegen/synapsegen/internal/host/headless"
	"github.com/synapsegen/synapsegen/internal/host/submission"
)

// measure keeps the view's measurement, if a directory has rules about it under this host.
func (r *mounter) measure(ctx context.Context, m *mount, view *headless.View) {
	if d := r.options.Submission; d == nil || !d.Measures() || m.host != d.Name || m.hung {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, r.options.Source.Timeout)
	defer cancel()
	measurement := &submission.Measurement{Theme: m.theme()}
	if view.Ask(ctx, submission.MeasurementQuestion, measurement) == nil && measurement.Height > 0 { // else addSubmission says so
		m.measurement = measurement
	}
}

// addSubmission adds the rules that the mounted views break, and what was not checked.
func (r *Report) addSubmission(o Options, subjects []*subject) {
	d := o.Submission
	r.Unchecked = d.Unchecked(o.Source.URL)
	if o.Static {
		r.Unchecked = append(r.Unchecked, "The rendered views, which --static leaves out.")
		return
	}
	if !d.Measures() {
		return
	}
	for _, s := range subjects {
		complete := true
		for _, m := range s.mounts {
			if m.measurement != nil {
				r.add(d.Rendered(s.tool.Name, *m.measurement)...)
			} else if m.host == d.Name {
				complete = false
			}
		}
		if !complete {
			r.Unchecked = append(r.Unchecked, fmt.Sprintf("The view of %s, which could not be measured.", s.tool.Name))
		} else if s.args == nil {
			r.Unchecked = append(r.Unchecked, fmt.Sprintf("The view of %s with a result, since no --call opened it.", s.tool.Name))
		}
	}
}
