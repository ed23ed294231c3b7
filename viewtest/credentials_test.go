package viewtest

import (
	"testing"

	"github.com/synapsegen/synapsegen/internal/shared/testkit/mockauth"
)

func TestCredentials(t *testing.T) {
	t.Parallel()
	auth := mockauth.New()
	t.Cleanup(auth.Close)
	server := Handler(auth.Guard(handlerOf(t, `<p id="said">Loading</p><script>ui.onData((data) => said.textContent = data.echo)</script>`)))
	token := auth.Token()
	Open(t, server.WithToken(token), "show", map[string]string{"echo": token}).WaitText("#said", "[redacted]")
	Open(t, server.WithClient(mockauth.ClientID, mockauth.ClientSecret), "show", map[string]string{"echo": "welcome"}).WaitText("#said", "welcome")
}
