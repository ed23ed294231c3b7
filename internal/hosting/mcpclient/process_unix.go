//go:build unix

package mcpclient

import (
	"os"
	"os/exec"
	"syscall"
	"time"
)

func ownGroup(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// endGroup sends SIGTERM, and then SIGKILL to what is left. It waits for the whole group, since
// `go run` ends at once while the real server is still cleaning up.
func endGroup(p *os.Process) {
	deadline := time.Now().Add(termGrace)
	for err := syscall.Kill(-p.Pid, syscall.SIGTERM); err == nil; err = syscall.Kill(-p.Pid, 0) {
		if time.Now().After(deadline) {
			_ = syscall.Kill(-p.Pid, syscall.SIGKILL)
			return
		}
		time.Sleep(termGrace / 100)
	}
}
