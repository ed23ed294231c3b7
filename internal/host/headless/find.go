package headless

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"github.com/synapsegen/synapsegen/internal/shared/disk"
	"github.com/synapsegen/synapsegen/internal/shared/problem"
)

// find returns the absolute path of the browser.
func find() (string, error) {
	if named := os.Getenv("CHROMIUM"); named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return "", problem.Problem{
				Text:   fmt.Sprintf("CHROMIUM is %q, which is not a program", named),
				Remedy: "Set it to the path of Chrome, Chromium or Edge, or unset it.",
			}
		}
		return disk.Abs(path), nil
	}
	for _, candidate := range candidates(runtime.GOOS, os.Getenv) {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", problem.Problem{
		Text: "found no Chrome, Chromium or Edge to show the views in",
		Remedy: "Install one, as with `apt-get install chromium`, `brew install --cask google-chrome` or `winget install Google.Chrome`.\n" +
			"If you have one in an unusual place, set CHROMIUM to its path.",
	}
}

// candidates are the names on the PATH, and then the places where installers put a browser.
func candidates(goos string, getenv func(string) string) []string {
	all := []string{
		"chrome-headless-shell", "headless-shell", "google-chrome", "google-chrome-stable", "chromium", "chromium-browser",
		"chrome", "microsoft-edge", "microsoft-edge-stable", "msedge",
	}
	switch goos {
	case "darwin":
		for _, root := range []string{"", getenv("HOME")} {
			for _, name := range []string{"Google Chrome", "Chromium", "Microsoft Edge"} {
				all = append(all, root+"/Applications/"+name+".app/Contents/MacOS/"+name)
			}
		}
	case "windows":
		for _, program := range []string{
			`Google\Chrome\Application\chrome.exe`, `Chromium\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`,
		} {
			for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				if root := getenv(variable); root != "" {
					all = append(all, root+`\`+program)
				}
			}
		}
	default:
		all = append(all, "/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge", "/snap/bin/chromium")
	}
	return all
}
