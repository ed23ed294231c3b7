package headless

import (
	"os/exec"
	"syscall"
)

// Holding the browser's handle keeps its id from being given to another process. Windows keeps a file
// for as long as a process has it open, so removing takes several tries.
const janitorScript = `$id = [Console]::In.ReadLine(); if ($id) { $browser = Get-Process -Id $id; $held = $browser.Handle }; ` +
	`$null = [Console]::In.ReadToEnd(); if ($held) { taskkill /T /F /PID $id }; ` +
	`foreach ($try in 1..50) { Remove-Item -LiteralPath $env:SYNAPSEGEN_FOLDER -Recurse -Force; ` +
	`if (-not (Test-Path -LiteralPath $env:SYNAPSEGEN_FOLDER)) { break }; Start-Sleep -Milliseconds 100 }`

func janitorCommand() *exec.Cmd {
	return exec.Command("powershell", "-NoProfile", "-NonInteractive", "-InputFormat", "None", "-Command", janitorScript)
}

// detach gives a command its own process group, which Ctrl-C does not reach.
func detach(cmd *exec.Cmd) {
	if cmd.SysProcAttr == nil { // chromedp has put the browser's pipes there
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.CreationFlags |= syscall.CREATE_NEW_PROCESS_GROUP
}
