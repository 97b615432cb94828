# Written by a language model, to the glossary in api/console/text/de.yaml.

research_source.address_malformed: Die Adresse der Quelle ist fehlerhaft.
research_source.any_rating: Der Bereich ist 0 bis 5, daher entfällt kein Ort, auch keiner ohne Bewertung.
research_source.around_city: Die Stadt wird in dieser Region gesucht, und nur die Stadtgrenze filtert Orte. Kreuzt oder berührt sie die Grenze der Region, kommen auch Orte von außerhalb hinzu.
research_source.beyond_reach: Diese Suche verlangt mehr Leads, als die Quelle liefern kann.
research_source.bounded: Gefunden werden nur Orte, die in eine Grenze dieses Namens hineinreichen.
research_source.broadened: Das bleibt ohne Wirkung, und das ganze Land wird durchsucht.
research_source.by_vendor: Das geht an den Anbieter, der entscheidet, was passt.
research_source.category_empty: Geben Sie an, welche Art von Unternehmen gesucht wird.
research_source.channels_not_enforced: Shops, denen etwas davon fehlt, werden trotzdem geliefert und berechnet.
research_source.city_unsupported: Diese Quelle durchsucht ganze Länder, keine Städte. Lassen Sie Stadt und Region weg, oder setzen Sie geographyPolicy auf allow_country_broaden.
research_source.contradiction: Datensätze, die dem widersprechen, entfallen.
research_source.fit_caveat: Ein Filtertreffer sagt nichts über Eignung, Interesse, Budget oder Befugnis aus.
research_source.google_limit: Google liefert höchstens 60 Ergebnisse pro Abfrage, noch vor dem Filtern. Durchsuchen Sie kleinere Gebiete, um mehr zu erhalten.
research_source.google_no_email: Google führt keine E-Mail-Adressen, daher bleibt das ohne Wirkung.
research_source.google_no_socials: Google führt keine Social-Media-Profile. Nur Orte, deren Website eines ist, entfallen.
research_source.in_name: Der Name muss es enthalten.
research_source.in_query: Das ist Teil der Textabfrage, und Google entscheidet, was passt.
research_source.mapping_failed: "Die Zuordnung von {{.Part}} in der Quelle ist fehlgeschlagen: {{.Cause}}"
research_source.no_such_country: Kein Land hat diesen Code.
research_source.not_overpass: Die Antwort stammt nicht von einem Overpass-Server. Prüfen Sie die Basis-URL der Quelle.
research_source.not_passed: Die Zuordnung der Quelle gibt das nicht an den Anbieter weiter.
research_source.not_places: Die Antwort stammt nicht von der Places API. Prüfen Sie die Basis-URL der Quelle.
research_source.only_for_linkedin: Das gilt nur für linkedin.
research_source.only_for_maps: Das gilt nur für google_maps und openstreetmap.
research_source.only_for_shopify: Das gilt nur für shopify.
research_source.only_spaces: Das enthält nur Leerzeichen.
research_source.osm_country: Das Gebiet wird in diesem Land gesucht, und ein gleichnamiges direkt hinter der Grenze passt auch.
research_source.osm_incomplete: OpenStreetMap wird von Freiwilligen gepflegt, daher fehlen oft Unternehmen und ihre Kontaktdaten.
research_source.osm_limit: Eine Suche liest höchstens 2.000 Orte.
research_source.osm_tags: Das wird mit den englischen Tags von OpenStreetMap verglichen, etwa dentist oder shop=bakery.
research_source.overpass_busy: Der Overpass-Server ist überlastet.
research_source.overpass_exhausted: Dem Overpass-Server ging die Zeit oder der Speicher aus. Durchsuchen Sie ein kleineres Gebiet.
research_source.page_too_large: Die Seite des Anbieters überschreitet das Limit von 1.000 Datensätzen.
research_source.people_held_out: Dürftig belegte Gründungen und widersprüchliche Anstellungen werden aussortiert, und Kontaktdaten werden nicht ermittelt.
research_source.place_empty: Geben Sie eine Stadt oder eine Region an.
research_source.places_key_refused: Google hat den API-Schlüssel abgelehnt. Prüfen Sie ihn und ob in seinem Projekt die Abrechnung und die Places API (New) eingeschaltet sind.
research_source.places_quota: Das Kontingent der Places API ist aufgebraucht.
research_source.quality_caveat: Position und Arbeitgeber sind Angaben des Anbieters. Prüfen Sie beides vor der Nutzung an einer Primärquelle.
research_source.rated: Orte außerhalb des Bereichs und solche ohne Bewertung entfallen.
research_source.ratings_reversed: Die niedrigste Bewertung darf nicht über der höchsten liegen.
research_source.reply_broke_off: Die Antwort der Quelle ist abgebrochen.
research_source.reply_too_large: Die Antwort der Quelle überschreitet das Limit von 16 MiB.
research_source.required: Dieses Feld ist erforderlich.
research_source.result_not_json: Das Ergebnis des Anbieters enthält kein JSON.
research_source.result_too_large: Das Ergebnis des Anbieters überschreitet das Limit von 4 MiB.
research_source.state_is_country: Geben Sie eine Region im Land an, nicht den Ländercode.
research_source.status: Die Quelle hat mit Status {{.Status}} geantwortet.
research_source.store_charged_once: Jeder Shop wird einmal berechnet, mit oder ohne Kontaktdaten.
research_source.subject_empty: Geben Sie eine Kategorie oder ein Stichwort an.
research_source.syntax_error: "Zeile {{.Line}}, Spalte {{.Column}}: {{.Problem}}"
research_source.uk_is_gb: Der Code des Vereinigten Königreichs ist GB.
research_source.unlisted: Orte, deren Eintrag das enthält, entfallen. Ein Unternehmen kann es auch ohne Eintrag haben.
research_source.unrated: OpenStreetMap hat keine Bewertungen, daher bleibt das ohne Wirkung.
research_source.unverified: Leads sind ungeprüft, und wenige oder keine Treffer beweisen nicht, dass es keine weiteren gibt.
research_source.was_broadened: Die Suche wurde auf das ganze Land erweitert, daher können Leads außerhalb der Stadt oder Region liegen.
