spec: 2026-01-26
out: mcpapps
targets: [server, dataview]
server: go-sdk
command: [go, run, .]
