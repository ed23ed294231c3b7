package generator

import (
	"encoding/json"
	"flag"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/synapsegen/synapsegen/internal/generator/model"
	"github.com/synapsegen/synapsegen/internal/shared/jsonfile"
	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/out/mcpapps"
)

func init() {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "3000", "rapid.nofailfile": "true"} {
		_ = flag.Set(name, value) // the command line still wins
	}
}

// A maker builds JSON values from the model.
type maker struct {
	*rapid.T
	// future adds what a later spec or a vendor might: unknown keys, union members and enum values.
	future bool
}

func (m maker) chance(in int) bool { return rapid.IntRange(1, in).Draw(m.T, "chance") == in }

func (m maker) free(depth int) any {
	switch rapid.IntRange(0, 5-2*(depth/2)).Draw(m.T, "kind") {
	case 0:
		return nil
	case 1:
		return rapid.String().Draw(m.T, "string")
	case 2:
		return rapid.SampledFrom([]any{true, false, json.Number("9007199254740993"), json.Number("-0.10"), json.Number("1e30")}).Draw(m.T, "scalar")
	case 3:
		return object{}
	case 4:
		return []any{m.free(depth + 1), m.free(depth + 1)}
	}
	return object{"k" + rapid.String().Draw(m.T, "key"): m.free(depth + 1)}
}

func (m maker) value(t *model.Type, key string) any {
	switch t = t.Resolve(); t.Kind {
	case model.Boolean:
		return m.chance(2)
	case model.Integer:
		return rapid.Int32().Draw(m.T, "integer")
	case model.Number:
		return rapid.Float64Range(0, 1).Draw(m.T, "number")
	case model.String:
		// The official schemas check these forms.
		if fixed, ok := map[string]string{"data": "AA==", "blob": "", "lastModified": "2026-01-26T00:00:00Z"}[key]; ok {
			return fixed
		}
		return rapid.String().Draw(m.T, "string")
	case model.Enum:
		if m.future && m.chance(4) {
			return rapid.SampledFrom([]string{"", "sidebar"}).Draw(m.T, "unknown")
		}
		return rapid.SampledFrom(t.Values).Draw(m.T, "value").Text
	case model.ID:
		return rapid.SampledFrom([]any{0, 7, -1, "7", ""}).Draw(m.T, "id")
	case model.Nullable:
		if m.chance(2) {
			return nil
		}
		return m.value(t.Elem, key)
	case model.Union:
		if m.future && m.chance(5) {
			return object{"type": "video", "x": m.free(0)}
		}
		return m.value(rapid.SampledFrom(t.Members).Draw(m.T, "member"), key)
	case model.List:
		list := []any{}
		for range rapid.IntRange(0, 2).Draw(m.T, "length") {
			list = append(list, m.value(t.Elem, key))
		}
		return list
	case model.Map, model.Struct, model.Empty:
		return m.object(t)
	default:
		return m.free(0)
	}
}

func (m maker) object(t *model.Type) object {
	o := object{}
	if t.Kind == model.Map {
		if t.Key != nil && m.chance(2) {
			o[m.value(t.Key, "").(string)] = m.value(t.Elem, "")
		} else if t.Key == nil && m.chance(2) {
			o["own"] = m.value(t.Elem, "")
		}
		return o
	}
	for _, f := range t.Fields {
		switch {
		case f.Fixed != "":
			o[f.Key] = json.RawMessage(f.Fixed)
		case f.Required && (f.Default == "" || !m.future) || m.chance(2):
			o[f.Key] = m.value(f.Type, f.Key)
		}
		if m.future && m.chance(20) {
			o[strings.ToUpper(f.Key)] = m.free(0)
		}
	}
	if m.future && m.chance(3) {
		o["vendor/key"] = m.free(0)
	}
	return o
}

// exchange returns a frame of msg, and for a request a response, as the generated Go encodes them
// after decoding. It fails unless they are what went in.
func (m maker) exchange(msg *model.Message) (call, answer json.RawMessage) {
	frame := object{"jsonrpc": "2.0", "method": msg.Method}
	if msg.ParamsRequired || m.chance(2) {
		frame["params"] = m.value(msg.Params, "")
	}
	if msg.Request {
		frame["id"] = m.value(&model.Type{Kind: model.ID}, "")
	}
	same := func(want []byte, decoded any, err error) json.RawMessage {
		got, encodeErr := json.Marshal(decoded)
		if err != nil || encodeErr != nil || !testkit.SameJSON(got, want) {
			m.Fatalf("%s\nbecame %s (%v, %v)", want, got, err, encodeErr)
		}
		return got
	}
	sent := jsonfile.Encode(frame)
	decoded, err := mcpapps.Decode(sent)
	call = same(sent, decoded, err)
	if name := reflect.TypeOf(decoded).Elem().Name(); name != msg.Type.Name {
		m.Fatalf("%s decoded as %s", msg.Method, name)
	}
	if !msg.Request {
		return call, nil
	}
	result := jsonfile.Encode(m.value(msg.Result, ""))
	request := reflect.ValueOf(decoded)
	out := request.MethodByName("DecodeResult").Call([]reflect.Value{reflect.ValueOf(&mcpapps.Response{Result: result})})
	if err, failed := out[1].Interface().(error); failed {
		m.Fatalf("%s: %v", result, err)
	}
	out = request.MethodByName("Reply").Call([]reflect.Value{out[0].Elem()})
	err, _ = out[1].Interface().(error)
	return call, same(jsonfile.Encode(object{"jsonrpc": "2.0", "id": frame["id"], "result": json.RawMessage(result)}), out[0].Interface(), err)
}

func TestAnyMessageRoundTrips(t *testing.T) {
	messages := mustOpen(t, "").Messages
	rapid.Check(t, func(t *rapid.T) {
		maker{t, true}.exchange(rapid.SampledFrom(messages).Draw(t, "message"))
	})
}

// This also holds our own definitions of the core messages to the official ones.
func TestOfficialSchemasAcceptWhatWeEncode(t *testing.T) {
	v, err := NewValidator("")
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, msg := range mustOpen(t, "").Messages {
		for seed := range 30 {
			pair := rapid.Custom(func(t *rapid.T) []json.RawMessage {
				m := maker{t, false}
				m.chance(2) // a generator must draw
				call, answer := m.exchange(msg)
				return []json.RawMessage{call, answer}
			}).Example(seed)
			_, faults, _ := v.File("", append(pair[0], pair[1]...))
			for _, f := range faults {
				if !f.Warning {
					t.Errorf("validate refuses %s: %v", pair, f)
				}
			}
			lines = append(lines, string(jsonfile.Encode(object{"definition": msg.Type.Name, "call": pair[0], "answer": pair[1]})))
		}
	}
	cmd := exec.Command("node", testkit.Root("test", "support", "official-schemas.js"))
	cmd.Stdin = strings.NewReader(strings.Join(lines, "\n"))
	out, err := cmd.CombinedOutput()
	if testkit.WantAll(t, string(out), "960 accepted"); err != nil {
		t.Error(err)
	}
}
