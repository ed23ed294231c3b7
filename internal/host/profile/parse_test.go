package profile

import (
	"reflect"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
)

func mustParse(t *testing.T, text string) Recording {
	t.Helper()
	r, err := Parse("p.json", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// fileWith returns a valid file that has these members too.
func fileWith(members string) string {
	return `{"format": 1, "name": "p", "date": "2026-12-29", ` + members + `}`
}

// The fixture is frozen: users have such files, so never edit it.
func TestFormat1HoweverItIsSaved(t *testing.T) {
	want := Values{
		"width": 300, "heightLimit": 1200, "fixedHeight": true, "minHeight": 100, "bodyPadding": 20, "modes": []string{"inline", "pip"},
		"advertises": []string{"modelContext", "logging"}, "sparse": true, "styleVariables": "references", "earlyPushes": true,
		"popups": true, "sandboxDownloads": true, "pointerLock": true, "eval": true, "blobWorkers": true,
		"grants": []string{"camera", "clipboard-write"}, "message": "fills", "links": "web", "echoes": true,
		"resultLimit": 150000, "pageLimit": 1048576, "domainSuffix": ".views.example",
	}
	for _, fact := range Table {
		if want[fact.Name] == nil {
			want[fact.Name] = false
		}
	}
	text := testkit.Read(t, "testdata/format1.json")
	utf16 := []byte{0xff, 0xfe}
	for _, r := range text {
		utf16 = append(utf16, byte(r), byte(r>>8))
	}
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), string(utf16), strings.Replace(text, "300", "300.0", 1)} {
		r := mustParse(t, saved)
		if got := r.Profile().Facts; !reflect.DeepEqual(got, want) {
			t.Errorf("%.20q gave %+v", saved, got)
		}
		if got := []string{r.Name, r.Host, r.Version, r.Date, r.Reported[0].Source, r.Reported[0].Date}; strings.Join(got, "|") != "büro|Example Chat|3.2|2026-12-29|The vendor's manual|2026-11-01" {
			t.Errorf("%.20q gave %q", saved, got)
		}
	}
}

func TestFaultsHaveTheirPlace(t *testing.T) {
	for text, wants := range map[string][]string{
		fileWith(`"measured": {"widht": 3, "Forms": true}`): {`p.json#/measured/widht: unknown key "widht"`, "Did you mean width?", "Did you mean forms?"},
		fileWith(`"mesured": {}`):                           {"#/mesured: ", "Did you mean measured?"},
		fileWith(`"width": 3`):                              {"#/width: ", `belongs under "measured"`},
		fileWith(`"a/\u001b[2J": 3`):                        {`#/a~1\u001b[2J: `, "Use one of: format, name"},
		fileWith(`"measured": []`):                          {"#/measured: this must be an object"},
		fileWith(`"measured": {"forms": "yes"}`):            {"#/measured/forms: this must be true or false"},
		fileWith(`"measured": {"forms": null}`):             {"#/measured/forms: ", "Leave out"},
		fileWith(`"measured": {"width": -1}`):               {"#/measured/width: this must be a whole number from 0 to 100,000"},
		fileWith(`"measured": {"width": 100001}`):           {"#/measured/width: "},
		fileWith(`"measured": {"width": 1e999}`):            {"#/measured/width: "},
		fileWith(`"measured": {"width": 2.5}`):              {"#/measured/width: "},
		fileWith(`"measured": {"width": "250"}`):            {"#/measured/width: "},
		fileWith(`"measured": {"message": true}`):           {"#/measured/message: ", "sends, fills, none"},
		fileWith(`"measured": {"modes": "inline"}`):         {"#/measured/modes: this must be an array"},
		fileWith(`"measured": {"modes": ["pip", "full"]}`):  {`#/measured/modes/1: unknown value "full"`, "Did you mean fullscreen?"},
		fileWith(`"measured": {"domainSuffix": "; x"}`):     {"#/measured/domainSuffix: "},
		fileWith(`"unknown": ["sample"]`):                   {"#/unknown/0: ", "Did you mean sampling?"},
		fileWith(`"host": "a\nerror forged"`):               {`#/host: "a\nerror forged" holds a control`},
		fileWith(`"version": 3`):                            {"#/version: this must be a string"},
		fileWith(`"reported": [{"facts": {"evl": true}}]`):  {"#/reported/0/source: ", "#/reported/0/date: ", "#/reported/0/facts/evl: "},

		fileWith(`"measured": {"eval": true}, "reported": [{"facts": {"eval": false}}]`): {"#/reported/0/facts/eval: this fact is also given at #/measured/eval"},
		fileWith(`"measured": {"eval": true, "eval": false}`):                            {`p.json:1:77: the key "eval" is given twice`},
		fileWith(`"host": "` + strings.Repeat("é", MaxName+1) + `"`):                     {"#/host: longer than the limit of 100"},
		fileWith(`"host": ""` + strings.Repeat(" ", MaxSize)):                            {"larger than the limit of 64 KiB"},

		`{"format": 1, "date": "12/29/2026"}`: {"#/name: this is missing", "#/date: this must be a date"},
		`{"format": "1"}`:                     {"#/format: this must be a whole number"},
		`{"name": "a-package"}`:               {"not a host profile"},
		`[]`:                                  {"not a host profile"},
		`{"format": 1,}`:                      {"p.json:1:14: not JSON"},
	} {
		_, err := Parse("p.json", []byte(text))
		testkit.WantAll(t, err, wants...)
	}
}

func TestALaterFormatIsTheOnlyFault(t *testing.T) {
	_, err := Parse("p.json", []byte(`{"format": 2, "novelty": true}`))
	if want := "p.json#/format: the profile has format 2, and this synapsegen reads up to format 1\n    Upgrade synapsegen."; err == nil || err.Error() != want {
		t.Error(err)
	}
}

func TestAnUnknownFeatureFollowsItsAdvertisement(t *testing.T) {
	p := mustParse(t, fileWith(`"measured": {"advertises": ["download"], "logging": true}`)).Profile()
	if !Download.In(p) || !Logging.In(p) || Sampling.In(p) || Message.In(p) != "none" || !Progress.In(p) {
		t.Errorf("got %+v", p.Facts)
	}
	p = mustParse(t, fileWith(`"measured": {"message": "none", "sampling": false}`)).Profile()
	if got := strings.Join(Advertises.In(p), " "); got != "modelContext download viewState logging readResources" {
		t.Errorf("it advertises %s", got)
	}
}

func TestEncodeKeepsEverythingOrRefuses(t *testing.T) {
	want := mustParse(t, testkit.Read(t, "testdata/format1.json"))
	data, err := Encode(want)
	if err != nil {
		t.Fatal(err)
	}
	if got := mustParse(t, string(data)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	_, err = Encode(Recording{Name: "p", Date: want.Date, Measured: Values{"width": -1}})
	testkit.WantAll(t, err, "#/measured/width")
}
