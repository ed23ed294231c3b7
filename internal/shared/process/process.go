// Package process starts the user's own commands, and ends them with all that they have started.
package process

import (
	"context"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
)

// Command prepares a command that runs in dir, with env added to our environment. Whatever Go builds
// for it runs here, so it is built for this machine, even while the user's own build is for another.
func Command(words []string, dir string, env ...string) *exec.Cmd {
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
	for name, native := range map[string]string{"GOOS": runtime.GOOS, "GOARCH": runtime.GOARCH} {
		if target := os.Getenv(name); target != "" && target != native {
			cmd.Env = append(cmd.Env, "CC=", "CXX=") // they name the other machine's compilers
		}
	}
	cmd.Env = append(cmd.Env, env...)
	return cmd
}

// Start starts a command in a group of its own, which Ctrl-C does not reach. end ends the whole group.
func Start(cmd *exec.Cmd) (end func(), err error) {
	end, err = startGroup(cmd)
	return sync.OnceFunc(end), err
}

// Run waits for a command, and returns the end of what it printed. If ctx ends first, so does the
// command, with its children. Otherwise they may outlive it, as a daemon does.
func Run(ctx context.Context, cmd *exec.Cmd) (printed string, err error) {
	// A pipe would stay open for as long as a daemon holds it, and closing it would end the daemon.
	log, err := os.CreateTemp("", disk.TempPattern())
	if err != nil {
		return "", err
	}
	defer func() { _, _ = log.Close(), os.Remove(log.Name()) }()
	cmd.Stdout, cmd.Stderr = log, log
	end, err := Start(cmd)
	if err != nil {
		return "", err
	}
	spare := context.AfterFunc(ctx, end)
	if err = cmd.Wait(); !spare() {
		end() // which waits for the call under way
	}
	var tail Tail
	_, _ = io.Copy(&tail, io.NewSectionReader(log, 0, 1<<62))
	return tail.String(), err
}
