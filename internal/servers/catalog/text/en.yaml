catalog.blank: This cannot be blank.
catalog.has_address: "{{.Name}} has an address already. Leave this out, or add a service of your own."
catalog.has_controls: This cannot hold line breaks or control characters.
catalog.host_part_malformed: "This is part of a host name: letters, digits, dots and hyphens, without https:// or a path."
catalog.key_in_catalog: The catalog already has this key, for {{.Name}}.
catalog.key_malformed: Use up to 32 lowercase letters, digits and hyphens, starting with a letter or a digit.
catalog.key_reserved: The key "platform" and keys that start with "sluice" are kept for Sluice's own tools.
catalog.key_taken: The organization already has a service with the key {{.Key}}.
catalog.no_one_address: "{{.Name}} has no one address. Enter that of your server."
catalog.no_such_variable: The service has no variable {{.Name}}.
catalog.not_own: "{{.Name}} is not the organization's own, and cannot be changed. Add a service under another key."
catalog.too_many_services: An organization can add {{.Limit}} services. Delete one first.
catalog.variable_needed: The server's address needs this.
