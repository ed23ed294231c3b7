package generator

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/synapsegen/synapsegen/internal/generator/typescript"
)

// This file tells whether a generated client speaks a spec. It goes by the names that the client uses
// on the wire, and not by its bytes, which differ between releases of synapsegen.

const constantsModule = "constants.ts"

// IsClientFile reports whether a generated file holds names that a client uses on the wire.
func IsClientFile(path string) bool {
	return isScript(path) || slices.Contains([]string{outputName(wireTemplate), outputName(reactTemplate), constantsModule}, filepath.Base(path))
}

func isScript(path string) bool { return filepath.Ext(path) != ".ts" }

// OtherSpeech returns one of a client's files that does not speak a spec, and how it differs. The
// path is empty if all do. files holds texts by path, all from one folder. Like [NamesFor], it
// accepts the renames that Generate recorded there.
func OtherSpeech(files map[string]string, ref string, renames ...string) (path, difference string, err error) {
	identity, inherited := recorded(filepath.Dir(slices.Collect(maps.Keys(files))[0]))
	path, difference, err = otherSpeech(files, identity, ref, renames)
	if path != "" && inherited != nil {
		if other, _, err := otherSpeech(files, identity, ref, overridden(inherited, renames)); other == "" && err == nil {
			return "", "", nil
		}
	}
	return path, difference, err
}

func otherSpeech(files map[string]string, identity, ref string, renames []string) (path, difference string, err error) {
	m, flags, err := openRenamed(ref, renames)
	if err != nil {
		return "", "", err
	}
	// wire.ts comes first, since it can name both sides of a difference.
	for _, path := range slices.Backward(slices.Sorted(maps.Keys(files))) {
		template := wireTemplate
		if filepath.Base(path) == outputName(reactTemplate) {
			template = reactTemplate
		}
		texts, _, lost := bindSome(m, flags, slices.Compact([]string{wireTemplate, template})...)
		switch {
		case lost != nil && identity == m.Identity: // it was generated with more renames, or needed fewer names
		case lost != nil:
			difference = "it uses names that this spec does not have under these renames"
		case isScript(path):
			difference = scriptDifference(files[path], constantsIn(texts[template]))
		case filepath.Base(path) == constantsModule:
			difference = methodDifference(constantsIn(files[path]), constantsIn(typescript.Constants(m)))
		default:
			difference = moduleDifference(constantsIn(files[path]), constantsIn(texts[template]))
		}
		if difference != "" {
			return path, difference, nil
		}
	}
	return "", "", nil
}

// OtherSpeech says how a generated script differs from the host's spec, or returns "".
func (h *Host) OtherSpeech(script string) string {
	return scriptDifference(script, constantsIn(string(h.Modules[outputName(wireTemplate)])))
}

var stringConstant = regexp.MustCompile(`(?m)^(?:export )?const (\w+) = (".*");$`)

// constantsIn returns the strings that a generated module declares, by name.
func constantsIn(module string) map[string]string {
	constants := map[string]string{}
	for _, match := range stringConstant.FindAllStringSubmatch(module, -1) {
		if value, err := strconv.Unquote(match[2]); err == nil {
			constants[match[1]] = value
		}
	}
	return constants
}

func moduleDifference(got, want map[string]string) string {
	for _, name := range slices.Sorted(maps.Keys(got)) {
		if value, known := want[name]; known && value != got[name] {
			return fmt.Sprintf("it says %q where the spec has %q", got[name], value)
		}
	}
	return ""
}

// methodDifference goes by value, since a method's constant is named after it.
func methodDifference(got, want map[string]string) string {
	for _, name := range slices.Sorted(maps.Keys(got)) {
		if strings.HasSuffix(name, "_METHOD") && !hasValue(want, got[name]) {
			return unknownMethod(got[name])
		}
	}
	return ""
}

func hasValue(constants map[string]string, value string) bool {
	return slices.Contains(slices.Collect(maps.Values(constants)), value)
}

func unknownMethod(method string) string {
	return fmt.Sprintf("it says %q, which the spec does not use", method)
}

// scriptNames lists the constants of wire.ts that the scripts of every release use. A row with a
// constant in "with" holds only for the scripts that use that one.
var scriptNames = []struct{ with, names string }{
	{"", `INITIALIZE APP_INFO PEER_NAME PEER_VERSION APP_CAPABILITIES PROTOCOL OUR_PROTOCOL HOST_CONTEXT INITIALIZED
		PING TEARDOWN SIZE_CHANGED HEIGHT OPEN_LINK LINK_URL LINK_FAILED MESSAGE ROLE USER MESSAGE_BLOCKS MESSAGE_FAILED
		CALL_TOOL TOOL_NAME TOOL_ARGUMENTS CANCELLED CANCELLED_ID TOOL_CANCELLED TOOL_RESULT TOOL_FAILED STRUCTURED
		RESULT_BLOCKS BLOCK_TYPE TEXT_BLOCK TEXT CONTEXT_CHANGED THEME DARK STYLES VARIABLES`},
	{"UPDATE_MODEL", "MODEL_STATE MODEL_BLOCKS"},
	{"TOOL_INPUT", "INPUT"},
	{"TYPEFACE", "CSS FONTS"},
	{"READ_RESOURCE", "RESOURCE_URI HOST_INFO HOST_CAPABILITIES TOOL_INFO DIMENSIONS PARTIAL_INPUT"},
}

var (
	setsGlobal    = regexp.MustCompile(`\.Synapse(UI)?=`)
	methodLiteral = regexp.MustCompile(`"([a-z]+/[\w/-]+)"`)
	// plainName is one that a minifier does not escape.
	plainName = regexp.MustCompile(`^[\w$./-]+$`)
)

// scriptDifference judges minified code, in which a name is a string or a property.
func scriptDifference(script string, want map[string]string) string {
	end := setsGlobal.FindStringIndex(script)
	if end == nil { // it is no whole client
		return ""
	}
	// Setting its global is the last that a client does. A user's own code may follow.
	for _, match := range methodLiteral.FindAllStringSubmatch(script[:end[0]], -1) {
		if !hasValue(want, match[1]) {
			return unknownMethod(match[1])
		}
	}
	says := func(name string) bool {
		return regexp.MustCompile(`[^\w$]` + regexp.QuoteMeta(want[name]) + `[^\w$]`).MatchString(script)
	}
	for _, row := range scriptNames {
		if row.with != "" && !says(row.with) {
			continue
		}
		for name := range strings.FieldsSeq(row.names) {
			if plainName.MatchString(want[name]) && !says(name) {
				return fmt.Sprintf("it never says %q, which the spec has", want[name])
			}
		}
	}
	return ""
}
