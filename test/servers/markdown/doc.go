// Package markdown tests what the target markdown writes, which the root module cannot build.
package markdown

//go:generate go tool synapsegen generate --out mcpapps --server go-sdk --targets markdown
