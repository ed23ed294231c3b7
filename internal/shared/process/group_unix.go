//go:build unix

package process

import (
	"os/exec"
	"syscall"
	"time"
)

// termGrace is how long a group gets to end after SIGTERM.
const termGrace = 3 * time.Second

func startGroup(cmd *exec.Cmd) (end func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return func() { endGroup(cmd.Process.Pid) }, cmd.Start()
}

// endGroup sends SIGTERM, and then SIGKILL to what is left. It waits for the whole group, since
// `go run` ends at once while the real server is still cleaning up.
func endGroup(id int) {
	deadline := time.Now().Add(termGrace)
	for err := syscall.Kill(-id, syscall.SIGTERM); err == nil; err = syscall.Kill(-id, 0) {
		if time.Now().After(deadline) {
			_ = syscall.Kill(-id, syscall.SIGKILL)
			return
		}
		time.Sleep(termGrace / 100)
	}
}
