package host

import "testing"

func TestASlowToolIsNotSilence(t *testing.T) {
	m := newMock(t) // it refuses a ping, which is an answer too
	m.answers.Store("tools/call", hang)
	h := m.host(t, patience)
	dial(t, h).send("forward", call("host", "a"))
	<-m.hung
	must(t, h.Silence(t.Context()))
	if _, pinged := m.heard.Load("ping"); !pinged {
		t.Error("the server was not asked")
	}
}
