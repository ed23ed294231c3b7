package mcpclient

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/synapsegen/synapsegen/internal/shared/secret"
)

// callOnce is one round of [Server.Call].
func (s *Server) callOnce(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	if s.stateless() {
		var err error
		if params, err = s.addClientMeta(params); err != nil {
			return nil, fmt.Errorf("the params of %s and their _meta must be objects", method)
		}
		if s.http != nil && method == "tools/call" {
			ctx = s.http.mirrorArguments(ctx, params)
		}
	}
	result, err := s.conn.call(ctx, method, params)
	if s.http != nil && err != nil && ctx.Err() == nil && !isRPCError(err) && !errors.As(err, new(*httpError)) {
		// An answer that broke off may mean that the server died. Any reply to a ping shows that it did not.
		limited, cancel := context.WithTimeout(ctx, grace)
		defer cancel()
		if _, pingErr := s.conn.call(limited, "ping", nil); IsGone(pingErr) {
			err = pingErr
		}
	}
	if IsGone(err) {
		s.conn.lose(err)
	}
	return result, err
}

// addClientMeta puts our version and capabilities in the _meta of params, beside the caller's keys.
func (s *Server) addClientMeta(params json.RawMessage) (json.RawMessage, error) {
	object, err := members(params)
	if err != nil {
		return nil, err
	}
	meta, err := members(object["_meta"])
	if err != nil {
		return nil, err
	}
	meta[mcp.MetaKeyProtocolVersion] = encode(s.InitializeResult().ProtocolVersion)
	meta[mcp.MetaKeyClientInfo] = encode(client)
	meta[mcp.MetaKeyClientCapabilities] = encode(map[string]any{"extensions": s.extensions()})
	object["_meta"] = encode(meta)
	return encode(object), nil
}

// members splits an object. It takes null or nothing for an empty one.
func members(data json.RawMessage) (object map[string]json.RawMessage, err error) {
	if len(data) > 0 {
		err = json.Unmarshal(data, &object)
	}
	if object == nil {
		object = map[string]json.RawMessage{}
	}
	return object, err
}

// encode is for values that cannot fail to marshal.
func encode(value any) json.RawMessage {
	data, _ := json.Marshal(value)
	return data
}

func isRPCError(err error) bool { return errors.As(err, new(*jsonrpc.Error)) }

// A conn shares a connection between the SDK's session, whose ids are numbers, and our raw calls,
// whose ids are strings.
type conn struct {
	mcp.Connection
	notify  func(method string, params json.RawMessage)
	secrets *secret.Set
	closed  *latch
	lastID  atomic.Int64
	pending sync.Map // of jsonrpc.ID to chan *jsonrpc.Response

	// cancelsByClosing holds for HTTP with no session, where closing a request's stream cancels it. An id
	// means nothing outside that stream, and mcp-go refuses a notification that names one.
	cancelsByClosing func() bool

	lost context.Context // ends when a call finds the server gone
	lose context.CancelCauseFunc

	refused atomic.Pointer[httpError] // why the latest write failed, if it did over HTTP

	notifying sync.Mutex // held while notify runs
}

func (c *conn) Read(ctx context.Context) (jsonrpc.Message, error) {
	for {
		message, err := c.Connection.Read(ctx)
		if err != nil {
			c.closed.set()
			return nil, err
		}
		c.receive(message)
		if response, ok := message.(*jsonrpc.Response); ok {
			if answer, ours := c.pending.LoadAndDelete(response.ID); ours {
				answer.(chan *jsonrpc.Response) <- response
				continue
			}
		}
		return message, nil
	}
}

func (c *conn) receive(message jsonrpc.Message) {
	if response, ok := message.(*jsonrpc.Response); ok {
		withhold(c.secrets, response)
	}
	if request, ok := message.(*jsonrpc.Request); ok && !request.IsCall() && c.notify != nil && !c.secrets.CredentialIn(request.Params) {
		c.notifying.Lock()
		defer c.notifying.Unlock()
		c.notify(request.Method, request.Params)
	}
}

func (c *conn) Write(ctx context.Context, message jsonrpc.Message) error {
	ctx, explain := watchHTTP(ctx)
	err := explain(c.Connection.Write(ctx, message))
	var failure *httpError
	if err == nil || errors.As(err, &failure) {
		c.refused.Store(failure)
	} else if errors.Is(err, io.EOF) { // the SSE transport's word for a stream that has ended
		return mcp.ErrConnectionClosed
	}
	return err
}

func (c *conn) Close() error {
	c.closed.set()
	return c.Connection.Close()
}

func (c *conn) call(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	return c.callAs(ctx, fmt.Sprint("call-", c.lastID.Add(1)), method, params)
}

func (c *conn) callAs(ctx context.Context, name, method string, params json.RawMessage) (json.RawMessage, error) {
	id, _ := jsonrpc.MakeID(name) // any string is an id
	answer := make(chan *jsonrpc.Response, 1)
	c.pending.Store(id, answer)
	defer c.pending.Delete(id)
	if err := c.Write(ctx, &jsonrpc.Request{ID: id, Method: method, Params: params}); err != nil && ctx.Err() == nil {
		return nil, err
	}
	select {
	case response := <-answer:
		return response.Result, response.Error
	case <-c.closed.done:
		if len(answer) == 0 {
			return nil, mcp.ErrConnectionClosed
		}
		response := <-answer // the server's last words
		return response.Result, response.Error
	case <-ctx.Done():
		if c.cancelsByClosing() {
			return nil, ctx.Err()
		}
		notice, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
		defer cancel()
		_ = c.Write(notice, &jsonrpc.Request{Method: "notifications/cancelled", Params: encode(map[string]any{"requestId": id.Raw()})})
		return nil, ctx.Err()
	}
}

// A latch is a channel that may be closed more than once.
type latch struct {
	done chan struct{}
	set  func()
}

func newLatch() *latch {
	done := make(chan struct{})
	return &latch{done, sync.OnceFunc(func() { close(done) })}
}
