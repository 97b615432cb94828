op.database_unreachable: Sluice cannot reach its database. Try again shortly.
op.disk_full: The disk of Sluice's database is full. Sluice goes on once its operator has made room.
op.date_malformed: Give a date like 2026-01-31, or a time with its zone like 2026-01-31T09:00:00Z.
op.either: "{{.One}} or {{.Other}}"
op.empty: Expected length >= 1.
op.end_before_start: The end must come after the start.
op.expected.above: Expected number > {{.Limit}}.
op.expected.max_items: Expected array length <= {{.Limit}}.
op.expected.max_length: Expected length <= {{.Limit}}.
op.expected.maximum: Expected number <= {{.Limit}}.
op.expected.min_items: Expected array length >= {{.Limit}}.
op.expected.min_length: Expected length >= {{.Limit}}.
op.expected.minimum: Expected number >= {{.Limit}}.
op.expected.one_of: Expected value to be one of "{{.Limit}}".
op.file_too_large: The file is larger than the limit of {{.Limit}} MiB.
op.internal_error: Sluice failed unexpectedly. Its log has the cause.
op.invalid_value: This is not a valid value for the field.
op.needs_permission: This needs the permission {{.Permission}}.
op.not_an_object: The request must be a JSON object.
op.nul_character: Text cannot hold a NUL character.
op.only_deployment_admin: Only the deployment's administrator can do this.
op.only_person: Only a signed-in person can do this, not an API key or an MCP client.
op.rate_limited: This is past the limit of {{.Limit}} {{.Things}} a minute. Try again shortly.
op.rate_of_registrations: registrations
op.rate_of_requests: requests
op.rate_of_tool_calls: tool calls
op.request_ended: The request ended before it was done.
op.request_unreadable: "The request cannot be read: {{.Cause}}."
op.required: This field is required.
op.sign_in_first: "Sign in, or send an API key as \"Authorization: Bearer <key>\"."
op.too_many_values: The request has too many values. Send one file, with a few fields.
op.unknown_field: There is no such field.
