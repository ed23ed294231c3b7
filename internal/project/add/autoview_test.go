package add

import "testing"

func TestWithAutoViews(t *testing.T) {
	const head = "package p\nimport \"time\"\nvar v = "
	for old, want := range map[string]string{
		`ui.AutoView()`:                               `ui.AutoView("a", "time")`,
		`ui.AutoView("a",)`:                           `ui.AutoView("a", "time",)`,
		`f(ui.AutoView(all...), ui.AutoView(b))`:      `f(ui.AutoView(all...), ui.AutoView(b, "a", "time"))`,
		`f(ui.AutoView(), T{Name: "a"})`:              `f(ui.AutoView("time"), T{Name: "a"})`,
		"ui.AutoView(\r\n\t\t\"a\", // mine\r\n\t)":   "ui.AutoView(\r\n\t\t\"a\", // mine\r\n\t\t\"time\",\r\n\t)",
		"ui.AutoView(\n\t// \"a\",\n) // AutoView(x)": "ui.AutoView(\n\t// \"a\",\n\t\"a\",\n\t\"time\",\n) // AutoView(x)",
	} {
		if got, err := withAutoViews("p.go", []byte(head+old), []string{"a", "time"}); err != nil || string(got) != head+want {
			t.Errorf("%q became %q, %v; want %q", old, got, err, want)
		}
	}
}
