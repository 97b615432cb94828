# Written by a language model, to the glossary in api/console/text/de.yaml.

token.database_failed: Die Anmeldung ließ sich nicht erneuern, weil Sluice seine Datenbank nicht nutzen konnte.
token.fresh_token_refused: Der Server hat ein frisch vom Anbieter ausgestelltes Token abgewiesen.
token.provider_slow: "{{.Cause}} Der Anbieter hatte nicht geantwortet."
token.replaced: Die Anmeldung der Verbindung wurde soeben ersetzt oder ausgeschaltet.
token.still_renewing: Die Anmeldung wurde noch erneuert, als die Zeit ablief.
token.unreadable: Die gespeicherte Anmeldung lässt sich nicht lesen.
