spec: 2026-01-26
out: mcpapps
targets: [server, ts]
server: go-sdk
command: [go, run, .]
pages: [ui/*.html]
