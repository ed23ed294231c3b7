package mcpclient

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A pause is the wait before a stream of notifications is opened again. It grows while streams fail at once.
type pause struct {
	length time.Duration
	asked  time.Duration // the least, from a stream's retry field
	ended  time.Time
}

// wait reports whether ctx is still alive after the pause.
func (p *pause) wait(ctx context.Context) bool {
	const shortest, longest = 100 * time.Millisecond, 10 * time.Second
	if p.length = min(2*p.length, longest); time.Since(p.ended) > longest {
		p.length = shortest
	}
	defer func() { p.ended = time.Now() }()
	return !closesWithin(ctx.Done(), max(p.length, p.asked))
}

// keepSubscribed subscribes again when the stream of a server with no sessions ends, as it does
// at any proxy's idle timeout. The SDK would hear nothing from then on.
func keepSubscribed(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		for p := (pause{}); ; {
			result, err := next(ctx, method, req)
			if method != "subscriptions/listen" || isRPCError(err) || !p.wait(ctx) {
				return result, err
			}
		}
	}
}

// listen hears the notifications that a server with sessions sends outside any request. The SDK's
// own stream would end the whole connection when it drops.
func (c *conn) listen(client *http.Client, endpoint string) {
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		<-c.closed.done
		cancel()
	}()
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, endpoint, nil) // newHTTPTransport has parsed the URL
	req.Header.Set("Accept", "text/event-stream")
	if id := c.SessionID(); id != "" {
		req.Header.Set(sessionHeader, id)
	}
	answered := newLatch()
	go func() {
		for p := (pause{}); c.hear(client, req, answered, &p) && p.wait(ctx); {
			req = req.Clone(ctx)
		}
	}()
	// A server drops what it has no stream for. Some send no headers until their first event.
	closesWithin(answered.done, grace/4)
}

// hear reads one stream, notes in req where to resume, and reports whether to ask again.
func (c *conn) hear(client *http.Client, req *http.Request, answered *latch, p *pause) (again bool) {
	response, err := client.Do(req)
	if answered.set(); err != nil {
		return true
	}
	defer func() { _ = response.Body.Close() }()
	switch status := response.StatusCode; {
	case status == http.StatusOK && strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream"):
		if id := c.readEvents(req.Context(), response.Body, p); id != "" {
			req.Header.Set(resumeHeader, id)
		}
		return true
	case req.Header.Get(resumeHeader) != "": // it may be unable to resume, and still offer a new stream
		req.Header.Del(resumeHeader)
		return true
	default: // a conflict is our last stream, whose end the server has not yet seen
		passing := []int{http.StatusUnauthorized, http.StatusConflict, http.StatusTooManyRequests}
		return slices.Contains(passing, status) || status >= http.StatusInternalServerError
	}
}

const resumeHeader = "Last-Event-Id"

// readEvents returns the id of the last whole event that had one, and tells p how long the server wants us to stay away.
func (c *conn) readEvents(ctx context.Context, stream io.Reader, p *pause) (lastID string) {
	lines := bufio.NewScanner(stream)
	lines.Buffer(nil, maxMessage)
	var data []byte
	var id string
	for lines.Scan() {
		if part, ok := bytes.CutPrefix(lines.Bytes(), []byte("data:")); ok {
			data = append(data, part...)
		} else if part, ok := bytes.CutPrefix(lines.Bytes(), []byte("id:")); ok {
			id = string(bytes.TrimSpace(part))
		} else if part, ok := strings.CutPrefix(lines.Text(), "retry:"); ok {
			if ms, err := strconv.ParseUint(strings.TrimSpace(part), 10, 32); err == nil {
				p.asked = time.Duration(ms) * time.Millisecond
			}
		} else if len(lines.Bytes()) == 0 {
			message, _ := jsonrpc.DecodeMessage(data)
			data, lastID = nil, id
			c.receive(message)
			if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
				_ = c.Write(ctx, answerTo(request)) // or the server waits, and may end the session
			}
		}
	}
	return lastID
}

func answerTo(request *jsonrpc.Request) *jsonrpc.Response {
	if request.Method == "ping" {
		return &jsonrpc.Response{ID: request.ID, Result: []byte("{}")}
	}
	refusal := &jsonrpc.Error{Code: jsonrpc.CodeMethodNotFound, Message: "this client does not support " + request.Method}
	return &jsonrpc.Response{ID: request.ID, Error: refusal}
}
