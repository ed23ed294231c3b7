# Users have files like this one, so it must load as it is in every release. Never edit it.
allow: [tool-error:issue_write, overflow]
