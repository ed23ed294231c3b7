package viewtest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit"
	"github.com/synapsegen/synapsegen/internal/shared/testkit/mockauth"
)

func TestCredentials(t *testing.T) {
	t.Parallel()
	auth := mockauth.New()
	t.Cleanup(auth.Close)
	server := Handler(auth.Guard(handlerOf(t, `<p id="said">Loading</p><script>ui.onData((data) => said.textContent = data.echo)</script>`)))
	token := auth.Token()
	Open(t, server.WithToken(token), "show", map[string]string{"echo": "hello"}).WaitText("#said", "hello")
	f := faked(t, func(f *fakeTB) { Open(f, server.WithToken(token), "show", map[string]string{"echo": token}) })
	testkit.WantAll(t, f.failures, "holds our token", `"echo":"[redacted]"`)
	if printed := fmt.Sprint(f.failures, f.logs); strings.Contains(printed, token) {
		t.Errorf("the token is in %s", printed)
	}
	Open(t, server.WithClient(mockauth.ClientID, mockauth.ClientSecret), "show", map[string]string{"echo": "welcome"}).WaitText("#said", "welcome")
}
