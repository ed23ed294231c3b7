package host

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/synapsegen/synapsegen/internal/mcpclient"
	"github.com/synapsegen/synapsegen/internal/shared/secret"
)

// signedInPath is where an authorization server sends the browser back. Users register it, so it must not change.
const signedInPath = "/signed-in"

// prepareLogin makes tokens outlast a restart. They stay in this process, and no page gets one.
func (h *Host) prepareLogin() {
	source := &h.options.Source
	source.Login = mcpclient.NewLogin(*source)
	if h.options.SignIn && source.Credentials.Token == "" && source.Header.Get("Authorization") == "" {
		h.signIn = mcpclient.NewSignIn(source.Login, strings.TrimSuffix(h.URL(), "/")+signedInPath)
	}
}

// Secrets returns what must be masked in all that is printed or saved of this host.
func (h *Host) Secrets() *secret.Set { return h.options.Source.Login.Secrets() }

// WantsSignIn reports whether the server has asked for a token that the page's user can get.
func (h *Host) WantsSignIn() bool { return h.signIn != nil && h.options.Source.Login.Wanted() }

// beginSignIn returns where to send the browser.
func (t *tab) beginSignIn(context.Context, none) (string, error) {
	h := t.host
	if h.signIn == nil {
		return "", errors.New("this host does not sign in")
	}
	address, err := h.signIn.Begin(h.lifetime)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.returnTo = t.origin
	return address, err
}

// finishSignIn sends the browser on to the page, which takes the code out of its address.
func (h *Host) finishSignIn(w http.ResponseWriter, r *http.Request) {
	err := mcpclient.ErrNoSuchSignIn
	if h.signIn != nil {
		err = h.signIn.Finish(r.URL.Query())
	}
	if errors.Is(err, mcpclient.ErrNoSuchSignIn) {
		http.Error(w, err.Error()+". Go back to "+h.URL(), http.StatusBadRequest)
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.state.SignIn, h.state.SignInError = h.WantsSignIn(), ""; err != nil {
		h.state.SignInError = err.Error()
		h.broadcast(event{State: &h.state})
	} else {
		h.restart(bySession, errRestarted) // a session may belong to the user who began it
	}
	http.Redirect(w, r, h.returnTo+"/", http.StatusSeeOther)
}
