# Written by a language model, to the glossary in api/console/text/de.yaml.

mirror.address_malformed: Die Adresse der Registry ist fehlerhaft.
mirror.bad_cursor: Der Cursor der Registry ist nicht verwendbar.
mirror.bad_status: Die Registry hat mit dem Status {{.Status}} geantwortet.
mirror.endless: Die Seiten der Registry nehmen kein Ende.
mirror.failed_title: Die Synchronisierung der Registry ist fehlgeschlagen
mirror.given_up: Sluice konnte die Synchronisierung nicht abschließen. Die Ursache steht im Log.
mirror.header_malformed: Der Name eines Headers ist fehlerhaft.
mirror.json_malformed: Das ist kein wohlgeformtes JSON.
mirror.key_twice: Der Schlüssel {{.Key}} kommt zweimal vor.
mirror.name_malformed: Der Name hat nicht die Form com.example/wiki.
mirror.never_synced: Die Registry wurde noch nie synchronisiert.
mirror.no_is_latest: In _meta fehlt das Feld isLatest.
mirror.no_name: Das Feld server.name fehlt.
mirror.no_registry: Es ist keine Registry eingestellt. Setzen Sie SLUICE_REGISTRY_URL, oder führen Sie sluice registry sync aus.
mirror.no_status: In _meta fehlt das Feld status.
mirror.not_a_list: Die Antwort ist keine Serverliste einer Registry.
mirror.not_an_object: Das ist kein JSON-Objekt.
mirror.not_utf8: Das ist kein Text in UTF-8.
mirror.nul_character: Sie enthält ein NUL-Zeichen.
mirror.page_too_large: Eine Seite der Registry überschreitet das Limit von {{.Limit}} MiB.
mirror.remote_too_large: Sie überschreitet das Limit von {{.Limit}} KiB.
mirror.remote_unusable: Die Remote-Angabe ist nicht nutzbar. {{.Cause}}
mirror.replaced: Eine andere Synchronisierung hat sie abgelöst.
mirror.reply_broke_off: Die Antwort der Registry ist abgebrochen.
mirror.too_many_headers: Sie überschreitet das Limit von {{.Limit}} Headern.
mirror.unknown_status: Der Status ist {{.Value}}, muss aber active, deprecated oder deleted sein.
mirror.unknown_type: Der Typ ist {{.Value}}, muss aber streamable-http oder sse sein.
mirror.url_has_user: Die URL enthält einen Benutzernamen oder ein Passwort.
mirror.url_malformed: Die URL ist fehlerhaft.
mirror.url_not_https: Die URL beginnt nicht mit https://.
mirror.url_too_long: Die URL überschreitet das Limit von {{.Limit}} Bytes.
mirror.wrong_type: Der Wert von {{.Key}} hat den falschen Typ.
