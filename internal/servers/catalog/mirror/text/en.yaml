mirror.address_malformed: The registry's address is malformed.
mirror.bad_cursor: The registry's cursor cannot be used.
mirror.bad_status: The registry answered with status {{.Status}}.
mirror.endless: The registry's pages never end.
mirror.failed_title: The sync of the registry failed
mirror.given_up: Sluice could not finish the sync. Its log has the cause.
mirror.header_malformed: The name of one of its headers is malformed.
mirror.json_malformed: It is not well-formed JSON.
mirror.key_twice: It has the key {{.Key}} twice.
mirror.name_malformed: Its name is not of the form com.example/wiki.
mirror.never_synced: The registry has never been synced.
mirror.no_is_latest: It has no isLatest in its _meta.
mirror.no_name: It has no server.name.
mirror.no_registry: No registry is set. Set SLUICE_REGISTRY_URL, or run sluice registry sync.
mirror.no_status: It has no status in its _meta.
mirror.not_a_list: The reply is not a registry's list of servers.
mirror.not_an_object: It is not a JSON object.
mirror.not_utf8: It is not text in UTF-8.
mirror.nul_character: It holds a NUL character.
mirror.page_too_large: A page of the registry is over the limit of {{.Limit}} MiB.
mirror.remote_too_large: It is over the limit of {{.Limit}} KiB.
mirror.remote_unusable: Its remote cannot be used. {{.Cause}}
mirror.replaced: Another sync took its place.
mirror.reply_broke_off: The registry's reply broke off.
mirror.too_many_headers: It has more than the limit of {{.Limit}} headers.
mirror.unknown_status: Its status is {{.Value}}, and must be active, deprecated or deleted.
mirror.unknown_type: Its type is {{.Value}}, and must be streamable-http or sse.
mirror.url_has_user: Its URL holds a user name or a password.
mirror.url_malformed: Its URL is malformed.
mirror.url_not_https: Its URL does not begin with https://.
mirror.url_too_long: Its URL is longer than the limit of {{.Limit}} bytes.
mirror.wrong_type: The value of {{.Key}} has the wrong type.
