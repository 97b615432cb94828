# Written by a language model, to the glossary in api/console/text/pl.yaml.

mirror.address_malformed: Adres rejestru jest niepoprawny.
mirror.bad_cursor: Nie można użyć kursora rejestru.
mirror.bad_status: Rejestr odpowiedział statusem {{.Status}}.
mirror.endless: Strony rejestru nie mają końca.
mirror.failed_title: Synchronizacja rejestru nie powiodła się
mirror.given_up: Nie udało się dokończyć synchronizacji. Przyczyna jest w logu Sluice.
mirror.header_malformed: Nazwa jednego z nagłówków jest niepoprawna.
mirror.json_malformed: To nie jest poprawny JSON.
mirror.key_twice: Klucz {{.Key}} występuje dwa razy.
mirror.name_malformed: Nazwa nie ma postaci com.example/wiki.
mirror.never_synced: Rejestr nie był jeszcze synchronizowany.
mirror.no_is_latest: W _meta brakuje pola isLatest.
mirror.no_name: Brakuje pola server.name.
mirror.no_registry: Nie ustawiono rejestru. Ustaw SLUICE_REGISTRY_URL albo uruchom sluice registry sync.
mirror.no_status: W _meta brakuje pola status.
mirror.not_a_list: Odpowiedź nie jest listą serwerów z rejestru.
mirror.not_an_object: To nie jest obiekt JSON.
mirror.not_utf8: To nie jest tekst w UTF-8.
mirror.nul_character: Zawiera znak NUL.
mirror.page_too_large: Strona rejestru przekracza limit {{.Limit}} MiB.
mirror.remote_too_large: Przekracza limit {{.Limit}} KiB.
mirror.remote_unusable: Nie można użyć adresu zdalnego. {{.Cause}}
mirror.replaced: Zastąpiła ją inna synchronizacja.
mirror.reply_broke_off: Odpowiedź rejestru się urwała.
mirror.too_many_headers: Przekracza limit {{.Limit}} nagłówków.
mirror.unknown_status: Status to {{.Value}}, a musi to być active, deprecated lub deleted.
mirror.unknown_type: Typ to {{.Value}}, a musi to być streamable-http lub sse.
mirror.url_has_user: URL zawiera nazwę użytkownika lub hasło.
mirror.url_malformed: URL jest niepoprawny.
mirror.url_not_https: URL nie zaczyna się od https://.
mirror.url_too_long: URL przekracza limit {{.Limit}} bajtów.
mirror.wrong_type: Wartość {{.Key}} ma niewłaściwy typ.
