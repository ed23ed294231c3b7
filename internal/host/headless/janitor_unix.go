//go:build unix

package headless

import (
	"os/exec"
	"syscall"
)

// A process that has been killed may still finish a write, so the folder goes after the processes.
const janitorScript = `
trap '' HUP INT TERM
PATH=$PATH:/usr/bin:/bin
read -r browser
read -r _
if [ -n "$browser" ]; then
	for _ in 1 2 3 4 5; do kill -s KILL -- "-$browser" && sleep 0.02 || break; done
else
	sleep 0.5 # a browser that was still starting ends when it finds its pipe closed
fi
for _ in 1 2 3 4 5; do rm -rf "$SYNAPSEGEN_FOLDER" && break; sleep 1; done
`

func janitorCommand() *exec.Cmd { return exec.Command("/bin/sh", "-c", janitorScript) }

// detach gives a command its own process group, which Ctrl-C does not reach and one signal can end.
func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }
