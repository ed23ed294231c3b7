package headless

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
)

// A janitor is a process that ends the browser and removes its folder once its input closes. The system
// closes that however we end, so SIGKILL, a panic and a test binary that just exits leave nothing either.
type janitor struct {
	dir   string
	cmd   *exec.Cmd
	input io.WriteCloser
}

func startJanitor() (*janitor, error) {
	dir, err := os.MkdirTemp("", "synapsegen-browser-")
	if err != nil {
		return nil, err
	}
	j := &janitor{dir: dir, cmd: janitorCommand()}
	j.cmd.Env = append(j.cmd.Environ(), "SYNAPSEGEN_FOLDER="+dir)
	detach(j.cmd)
	if j.input, err = j.cmd.StdinPipe(); err == nil {
		err = j.cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, os.Remove(dir))
	}
	return j, nil
}

func (j *janitor) watch(browser *os.Process) { _, _ = fmt.Fprintln(j.input, browser.Pid) }

// cleanUp returns when the browser and its folder are gone.
func (j *janitor) cleanUp() {
	_ = j.input.Close()
	_ = j.cmd.Wait()
}
