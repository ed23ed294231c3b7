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
)

const (
	grace     = time.Second     // how long a server gets to end on its own
	termGrace = 3 * time.Second // and how long after SIGTERM
)

// A process is a stdio server. The SDK's own transport would end only the command, and
// `go run` leaves the real server as its child.
type process struct {
	cmd    *exec.Cmd
	pipes  *pipes
	stderr Tail
	exited chan struct{}
	stop   func()
}

func start(command []string, dir string, stderr io.Writer) (*process, error) {
	p := &process{cmd: exec.Command(command[0], command[1:]...), exited: make(chan struct{})}
	p.cmd.Dir = dir
	ownGroup(p.cmd)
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
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, output.Close(), log.Close())
	}
	p.pipes = newPipes(input, output)
	logged := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.MultiWriter(&p.stderr, cmp.Or(stderr, io.Discard)), log)
		close(logged)
	}()
	end := sync.OnceFunc(func() { endGroup(p.cmd.Process) })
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

func (p *process) exitsSoon() bool { return closesWithin(p.exited, grace) }

func closesWithin(c <-chan struct{}, limit time.Duration) bool {
	select {
	case <-c:
		return true
	case <-time.After(limit):
		return false
	}
}

func (p *process) status() string { return p.cmd.ProcessState.String() }

// stderrTail returns the end of the command's stderr, for an error message.
func (p *process) stderrTail() string {
	return strings.TrimSpace(strings.NewReplacer("\r", "", "\t", "    ").Replace(p.stderr.String()))
}
