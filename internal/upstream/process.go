package upstream

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// grace is how long a server gets to end on its own before SIGTERM.
const grace = time.Second

// termGrace is how long it gets after SIGTERM.
const termGrace = 3 * time.Second

// A process is a stdio server. The SDK's own transport would end only the command, and
// `go run` leaves the real server as its child.
type process struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout io.ReadCloser
	stderr tail
	exited chan struct{}
	stop   func()
}

func start(command []string, stderr io.Writer) (*process, error) {
	p := &process{cmd: exec.Command(command[0], command[1:]...), exited: make(chan struct{})}
	if p.cmd.Stderr = &p.stderr; stderr != nil {
		p.cmd.Stderr = io.MultiWriter(&p.stderr, stderr)
	}
	p.cmd.WaitDelay = grace / 4 // a child may hold stderr open
	ownGroup(p.cmd)
	// Wait would close a StdoutPipe before its last answer is read.
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = writer.Close() }()
	p.stdout, p.cmd.Stdout = reader, writer
	if p.stdin, err = p.cmd.StdinPipe(); err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		_ = reader.Close()
		return nil, err
	}
	go func() {
		_ = p.cmd.Wait()
		endGroup(p.cmd.Process)
		close(p.exited)
	}()
	p.stop = sync.OnceFunc(func() {
		_ = p.stdin.Close()
		if !p.exitsSoon() {
			endGroup(p.cmd.Process)
		}
		<-p.exited
		_ = p.stdout.Close()
	})
	return p, nil
}

func (p *process) exitsSoon() bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(grace):
		return false
	}
}

func (p *process) status() string { return p.cmd.ProcessState.String() }

// A tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	data []byte
}

func (t *tail) Write(p []byte) (int, error) {
	const keep = 8 << 10
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, p...)
	t.data = t.data[max(0, len(t.data)-keep):]
	return len(p), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.TrimSpace(strings.NewReplacer("\r", "", "\t", "    ").Replace(string(t.data)))
}
