package view

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
)

// inlined is what Render adds to a page when the script is "C".
const inlined = `<meta charset="utf-8"><script>C</script>`

// test/browser/placement.test.js shows that a browser agrees with these places.
func TestWhereTheClientGoes(t *testing.T) {
	for _, marked := range []string{ // § is the place, ¶ an added <head>, and ‹ a < that is escaped
		"¶§<p>",
		"¶§text",
		"¶§<header><head>",
		"¶§<html-page><head>",
		"<!DOCTYPE html>\r\n¶§<title>a</title>",
		"<?xml version=\"1.0\"?>\n<!-- a > b\n‹head> -->\n<!doctype html>\n<HTML lang=en>\n<!-- c -->\n<Head id=h>§\n<!-- d -->",
		`<html a="x>y" b = 'x>y' c=it's d=e="f><head/>§<p title="'>">`,
		"<html>¶§<body><head>",
		"<head\n>§",
		"<!-->¶§<script>a</script><!-- -->",
		"<!--->¶§<script>a</script><!-- -->",
		"<!-- a --!>¶§<script>a</script><!-- -->",
		"<!doctype html>¶§<!-- never > closed",
		"<!doctype html>¶§<html lang=en",
		"¶§<script>a</script><!--__SYNAPSE_SDK__-->",
		"<!-- see <!--__SYNAPSE_NO_SCRIPT__-->¶§<p>",
		`<html title="<!--__SYNAPSE_NO_SCRIPT__-->">¶§<p>`,
		"¶§<p><!--__SYNAPSE_NO_SCRIPT__-->",
	} {
		for _, bom := range []string{"", "\ufeff"} {
			ui := &SynapseUI{HTML: bom + strings.NewReplacer("§", "", "¶", "", "‹", "<").Replace(marked), Script: "C"}
			if got, err := ui.Render(nil); got != strings.NewReplacer("§", inlined, "¶", "<head>", "‹", "&lt;").Replace(marked) {
				t.Errorf("got %q (%v), want the client at the § of %q", got, err, marked)
			}
		}
	}
}

func TestWhichClientIsInlined(t *testing.T) {
	for script, want := range map[string]string{"": SynapseUIScript, SynapseScript: SynapseScript} {
		if got, err := (&SynapseUI{HTML: "<p>", Script: script}).Render(nil); !strings.HasSuffix(got, "<script>"+want+"</script><p>") {
			t.Errorf("the script is not inlined (%v)", err)
		}
	}
}

func TestAPageWithoutAClientStillGetsData(t *testing.T) {
	for start, script := range map[string]string{
		"<!doctype html>": NoScript,
		"<!-- Generated. -->\n<!--__SYNAPSE_NO_SCRIPT__-->\n<!doctype html>": "",
		"<!doctype html>\r\n<!--__SYNAPSE_NO_SCRIPT__--><html>":              SynapseScript,
	} {
		ui := &SynapseUI{HTML: "\ufeff" + start + "<p>/*__SYNAPSE_DATA__*/", Script: script}
		if got, err := ui.Render(1); got != start+"<head><p>1" {
			t.Errorf("got %.200q (%v), want %q", got, err, start+"<head><p>1")
		}
	}
}

func TestBakedDataStaysData(t *testing.T) {
	const hostile = "</script><!--__SYNAPSE_NO_SCRIPT__--><script>/*__SYNAPSE_DATA__*/$0\u2028"
	ui := &SynapseUI{HTML: "<script type=application/json>/*__SYNAPSE_DATA__*/</script>", Script: "C"}
	for _, data := range []any{hostile, json.RawMessage(`"` + hostile + `"`), nil} {
		page, _ := ui.Render(data)
		match := regexp.MustCompile(`^<head>` + inlined + `<script type=application/json>([^<]*)</script>$`).FindStringSubmatch(page)
		var got any
		if match == nil || json.Unmarshal([]byte(match[1]), &got) != nil || (got == nil) != (data == nil) || got != nil && got != hostile {
			t.Errorf("got %s", page)
		}
	}
}
