package mcpclient

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const maxMessage = 32 << 20

var (
	errJunk  = errors.New("the server wrote something other than JSON-RPC to stdout, so log to stderr instead")
	errStdin = errors.New("its stdin is closed")
)

// pipes carry messages to and from a process. The SDK's transport would lose the line that it cannot
// read, and close the pipes after a failed handshake, which makes the server exit.
type pipes struct {
	input    io.Writer
	writing  chan struct{} // holds a token during a write
	messages chan jsonrpc.Message
	stopped  chan struct{}
	drained  chan struct{}
	err      error // why reading stopped; set before drained is closed
}

func newPipes(input io.Writer, output io.Reader) *pipes {
	p := &pipes{
		input:    input,
		writing:  make(chan struct{}, 1),
		messages: make(chan jsonrpc.Message),
		stopped:  make(chan struct{}),
		drained:  make(chan struct{}),
	}
	go func() {
		p.err = p.scan(output)
		close(p.drained)
		_, _ = io.Copy(io.Discard, output) // or a server that prints could not get to its exit
	}()
	return p
}

func (p *pipes) scan(output io.Reader) error {
	limited := &io.LimitedReader{R: output}
	dec := json.NewDecoder(limited)
	for {
		limited.N = maxMessage
		var value json.RawMessage
		if err := dec.Decode(&value); err != nil {
			if errors.As(err, new(*json.SyntaxError)) {
				return junk(nil, dec.Buffered())
			}
			if limited.N == 0 {
				return fmt.Errorf("a message is over %d MiB", maxMessage>>20)
			}
			return err
		}
		var batch []json.RawMessage
		if json.Unmarshal(value, &batch) != nil || len(batch) == 0 {
			batch = []json.RawMessage{value}
		}
		for _, frame := range batch {
			message, err := jsonrpc.DecodeMessage(frame)
			if isRPCError(err) {
				continue // an answer with a null id, as some servers give to a method that they lack
			}
			if err != nil {
				return junk(value, dec.Buffered())
			}
			select {
			case p.messages <- message:
			case <-p.stopped:
				return io.EOF
			}
		}
	}
}

// junk quotes a line, of which the decoder may have taken the start for a value.
func junk(start []byte, buffered io.Reader) error {
	rest, _ := io.ReadAll(buffered)
	line, _, _ := bytes.Cut(bytes.TrimSpace(append(start, rest...)), []byte("\n"))
	return fmt.Errorf("%w: %.300s", errJunk, bytes.TrimSpace(line))
}

func (p *pipes) ended() bool {
	select {
	case <-p.drained:
		return true
	default:
		return false
	}
}

// Connect gives one session the use of the pipes. Closing the connection leaves them open.
func (p *pipes) Connect(context.Context) (mcp.Connection, error) {
	return &pipeConn{pipes: p, closed: newLatch()}, nil
}

type pipeConn struct {
	*pipes
	closed *latch
}

func (c *pipeConn) SessionID() string { return "" }

func (c *pipeConn) Close() error {
	c.closed.set()
	return nil
}

func (c *pipeConn) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-c.messages:
		return message, nil
	case <-c.drained:
		return nil, c.err
	case <-c.closed.done:
		return nil, io.EOF
	}
}

// Write gives up with ctx, even on a server that does not read.
func (c *pipeConn) Write(ctx context.Context, message jsonrpc.Message) error {
	data, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	select {
	case c.writing <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	written := make(chan error, 1)
	go func() {
		_, err := c.input.Write(append(data, '\n'))
		<-c.writing
		written <- err
	}()
	select {
	case err := <-written:
		if err != nil {
			closesWithin(c.drained, grace) // what it printed last may say more
			return errStdin
		}
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
