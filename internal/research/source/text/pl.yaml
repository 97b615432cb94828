# Written by a language model, to the glossary in api/console/text/pl.yaml.

lead_source.address_malformed: Adres źródła jest nieprawidłowy.
lead_source.any_rating: Zakres to od 0 do 5, więc żadne miejsce nie jest odrzucane, nawet bez oceny.
lead_source.around_city: Miasto jest szukane w tym regionie, a miejsca filtruje tylko granica miasta. Jeśli przecina ona granicę regionu lub jej dotyka, trafiają się miejsca spoza niego.
lead_source.beyond_reach: To wyszukiwanie wymaga więcej leadów, niż źródło może dać.
lead_source.bounded: Znajdowane są tylko miejsca w granicach o tej nazwie.
lead_source.broadened: Filtr jest pomijany i przeszukiwany jest cały kraj.
lead_source.by_vendor: Trafia do dostawcy, który decyduje o dopasowaniu.
lead_source.category_empty: Podaj, jakiego rodzaju firm szukać.
lead_source.channels_not_enforced: Sklepy, którym czegoś brakuje, i tak są dostarczane i naliczane.
lead_source.city_unsupported: To źródło przeszukuje całe kraje, a nie miasta. Pomiń miasto i region albo ustaw geographyPolicy na allow_country_broaden.
lead_source.contradiction: Rekordy, które temu przeczą, są odrzucane.
lead_source.fit_caveat: Zgodność z filtrami nie jest oceną dopasowania, zainteresowania, budżetu ani uprawnień.
lead_source.google_limit: Google zwraca najwyżej 60 wyników na zapytanie, jeszcze przed filtrowaniem. Aby uzyskać więcej, przeszukuj mniejsze obszary.
lead_source.google_no_email: Google nie podaje adresów e-mail, więc filtr jest pomijany.
lead_source.google_no_socials: Google nie podaje profili społecznościowych. Odrzucane są tylko miejsca, których stroną jest taki profil.
lead_source.in_name: Nazwa musi to zawierać.
lead_source.in_query: Jest częścią zapytania tekstowego, a o dopasowaniu decyduje Google.
lead_source.mapping_failed: "Mapowanie {{.Part}} w źródle nie powiodło się: {{.Cause}}"
lead_source.no_such_country: Żaden kraj nie ma tego kodu.
lead_source.not_overpass: Odpowiedź nie pochodzi z serwera Overpass. Sprawdź bazowy URL źródła.
lead_source.not_passed: Mapowanie źródła nie przekazuje tego dostawcy.
lead_source.not_places: Odpowiedź nie pochodzi z Places API. Sprawdź bazowy URL źródła.
lead_source.only_for_linkedin: To dotyczy tylko linkedin.
lead_source.only_for_maps: To dotyczy tylko google_maps i openstreetmap.
lead_source.only_for_shopify: To dotyczy tylko shopify.
lead_source.only_spaces: Tu są same spacje.
lead_source.osm_country: Obszar jest szukany w tym kraju, ale pasuje też obszar o tej nazwie tuż za granicą.
lead_source.osm_incomplete: OpenStreetMap tworzą wolontariusze, więc często brakuje firm i ich danych kontaktowych.
lead_source.osm_limit: Jedno wyszukiwanie odczytuje najwyżej 2000 miejsc.
lead_source.osm_tags: Jest porównywana z angielskimi tagami OpenStreetMap, takimi jak dentist lub shop=bakery.
lead_source.overpass_busy: Serwer Overpass jest przeciążony.
lead_source.overpass_exhausted: Serwerowi Overpass zabrakło czasu lub pamięci. Przeszukaj mniejszy obszar.
lead_source.page_too_large: Strona sprzedawcy przekracza limit 1000 rekordów.
lead_source.people_held_out: Słabo udokumentowani założyciele i niespójne zatrudnienie są pomijane, a dane kontaktowe nie są wyszukiwane.
lead_source.place_empty: Podaj miasto lub region.
lead_source.places_key_refused: Google odrzuciło klucz API. Sprawdź go oraz to, czy jego projekt ma włączone płatności i Places API (New).
lead_source.places_quota: Limit Places API został wyczerpany.
lead_source.quality_caveat: Stanowisko i pracodawca to deklaracja dostawcy. Przed użyciem sprawdź oba w pierwotnym źródle.
lead_source.rated: Miejsca spoza zakresu i miejsca bez oceny są odrzucane.
lead_source.ratings_reversed: Najniższa ocena nie może przekraczać najwyższej.
lead_source.reply_broke_off: Odpowiedź źródła urwała się.
lead_source.reply_too_large: Odpowiedź źródła przekracza limit 16 MiB.
lead_source.required: To pole jest wymagane.
lead_source.result_not_json: Wynik sprzedawcy nie zawiera JSON-a.
lead_source.result_too_large: Wynik sprzedawcy przekracza limit 4 MiB.
lead_source.state_is_country: Podaj region w tym kraju, a nie kod kraju.
lead_source.status: Źródło odpowiedziało kodem {{.Status}}.
lead_source.store_charged_once: Każdy sklep jest naliczany raz, z danymi kontaktowymi lub bez nich.
lead_source.subject_empty: Podaj kategorię lub słowo kluczowe.
lead_source.syntax_error: "Wiersz {{.Line}}, kolumna {{.Column}}: {{.Problem}}"
lead_source.uk_is_gb: Kod Wielkiej Brytanii to GB.
lead_source.unlisted: Miejsca, które mają to we wpisie, są odrzucane. Firma może to mieć, choć wpis o tym milczy.
lead_source.unrated: OpenStreetMap nie ma ocen, więc filtr jest pomijany.
lead_source.unverified: Leady nie są zweryfikowane, a mała liczba wyników nie dowodzi, że nie ma ich więcej.
lead_source.was_broadened: Wyszukiwanie rozszerzono na cały kraj, więc leady mogą być spoza miasta lub regionu.
