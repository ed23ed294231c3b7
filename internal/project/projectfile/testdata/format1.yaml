# Users have files like this one, so it must load as it is in every release. Never edit it.
spec: vendored/2026-01-26
rename: [ui/open-link=ui/open-url]
out: internal/apps
package: apps
ts-out: ui/client
targets: [go, ts, iife]
server: go-sdk
command: [go, run, ., -level, 1.10]
from: tools.json
timeout: 2m
pages: [ui/*.html]
pages-out: cmd/server/pages
before:
  - [npx, tailwindcss, -i, ui/in.css, -o, ui/out.css]
watch-ignore: [dist]
host: [spec, harsh]
call: ["roll={}"]
