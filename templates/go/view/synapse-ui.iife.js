// Stands in for the bundled script, which scripts.go embeds.
window.SynapseUI = {};
