# Users have files like this one, so it must load as it is in every release. Never edit it.
url: https://example.com/mcp
header: ["X-Team: ${TEAM}"]
client-id: views
client-secret: ${SECRET}
css-variables: [--brand, --vscode-*]
host: [hosts/ours.json]
submission: claude
