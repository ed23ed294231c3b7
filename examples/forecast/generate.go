package main

// bundle comes before tools, which runs the server and so needs the pages. The last line is the type
// check. Its first build takes minutes; go generate -skip tsgo leaves it out.

//go:generate -command synapsegen go tool -modfile=tools/go.mod synapsegen
//go:generate synapsegen generate --spec 2026-01-26 --out mcpapps --server go-sdk
//go:generate synapsegen bundle --spec 2026-01-26 --out pages ui/view.html
//go:generate synapsegen tools --spec 2026-01-26 --out mcpapps --timeout 5m -- go run .
//go:generate go tool -modfile=tools/tsgo.mod tsgo
