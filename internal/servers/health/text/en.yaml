health.provider_down_body: "{{.Cause}} Agents go on without its tools until the token can be renewed."
health.provider_down_title: The sign-in provider of {{.Name}} is failing
health.server_back_title: "{{.Name}} is answering again"
health.server_down_body: "{{.Cause}} Agents go on without its tools until it is back."
health.server_down_title: "{{.Name}} is not answering"
health.still_refuses: It refuses access, so the connection still needs authorization.
health.usable_again_title: "{{.Name}} can be used again"
health.was_down: It was down for {{.Span}}.
health.was_missing: Agents were without its tools for {{.Span}}.
