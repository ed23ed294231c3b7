package mcpclient

import (
	"context"
	"errors"
	"time"
)

// pingTime is how long a ping may go unanswered.
const pingTime = 3 * time.Second

// ErrSilent is behind the error of [Server.Silence].
var ErrSilent = errors.New("the server has stopped answering, even a ping")

// Silence tells a silent server from a slow handler. Any reply counts, since a server may not know ping.
func (s *Server) Silence(ctx context.Context) error {
	limited, cancel := context.WithTimeout(ctx, pingTime)
	defer cancel()
	if _, err := s.callOnce(limited, "ping", nil); err == nil || limited.Err() == nil || ctx.Err() != nil {
		return nil
	}
	return causedBy{s.explain(ErrSilent.Error()), ErrSilent}
}
