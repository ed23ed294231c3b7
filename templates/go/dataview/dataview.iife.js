// Stands in for the bundled script, which dataview.go embeds.
document.body.append("data");
