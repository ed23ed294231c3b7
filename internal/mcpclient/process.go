package mcpclient

import (
	"cmp"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/synapsegen/synapsegen/internal/shared/process"
)

// grace is how long a server gets to end on its own.
const grace = time.Second

// A child is a stdio server. The SDK's own transport would end only the command, and
// `go run` leaves the real server as its child.
type child struct {
	cmd    *exec.Cmd
	pipes  *pipes
	stderr process.Tail
	exited chan struct{}
	stop   func()
}

func start(source Source) (*child, error) {
	p := &child{cmd: process.Command(source.Command, source.Dir, source.Env...), exited: make(chan struct{})}
	// Wait would close exec's own pipes before the last answer is read, and while a child still logs.
	output, outputEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = outputEnd.Close() }()
	log, logEnd, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, output.Close())
	}
	defer func() { _ = logEnd.Close() }()
	p.cmd.Stdout, p.cmd.Stderr = outputEnd, logEnd
	input, err := p.cmd.StdinPipe()
	var end func()
	if err == nil {
		end, err = process.Start(p.cmd)
	}
	if err != nil {
		return nil, errors.Join(err, output.Close(), log.Close())
	}
	p.pipes = newPipes(input, output)
	logged := make(chan struct{})
	go func() {
		source.Login.secrets.Copy(io.MultiWriter(&p.stderr, cmp.Or(source.Stderr, io.Discard)), log)
		close(logged)
	}()
	go func() {
		_ = p.cmd.Wait()
		closesWithin(logged, grace/4) // a child may hold stderr open
		close(p.exited)
		end()
	}()
	p.stop = sync.OnceFunc(func() {
		_ = input.Close()
		p.exitsSoon()
		end()
		<-p.exited
		close(p.pipes.stopped)
		_, _ = output.Close(), log.Close()
	})
	return p, nil
}

func (p *child) exitsSoon() bool { return closesWithin(p.exited, grace) }

func closesWithin(c <-chan struct{}, limit time.Duration) bool {
	select {
	case <-c:
		return true
	case <-time.After(limit):
		return false
	}
}

func (p *child) status() string { return p.cmd.ProcessState.String() }

// stderrTail returns the end of the command's stderr, for an error message.
func (p *child) stderrTail() string {
	return strings.TrimSpace(strings.NewReplacer("\r", "", "\t", "    ").Replace(p.stderr.String()))
}
