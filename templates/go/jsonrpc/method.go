package jsonrpc

// A Method is the name of a request or a notification on the wire.
type Method string
