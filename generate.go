// Package synapsegen is the root of the module. The tool is cmd/synapsegen, and out/ is what it
// generates from the built-in spec.
package synapsegen

//go:generate go run ./cmd/synapsegen generate --out out/mcpapps --ts-out out/ts --targets go,ts,iife,react
//go:generate go test ./internal/host -run ^TestGenerated -update
//go:generate go -C examples/forecast generate
//go:generate go -C examples/operations generate
//go:generate go -C examples/tracker generate
