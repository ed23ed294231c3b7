package process

import (
	"os"
	"os/exec"
	"strconv"
)

// startGroup ends the tree under the command, since Windows has no group to signal.
func startGroup(cmd *exec.Cmd) (end func(), err error) {
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	// Wait closes the command's handle. Windows gives the id to no other process while this one is open.
	held, err := os.FindProcess(cmd.Process.Pid)
	return func() {
		_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(held.Pid)).Run()
		_ = held.Release()
	}, err
}
