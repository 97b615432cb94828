# Written by a language model, to the glossary in api/console/text/pl.yaml.

research_source.address_malformed: Adres źródła jest nieprawidłowy.
research_source.any_rating: Zakres to od 0 do 5, więc żadne miejsce nie jest odrzucane, nawet bez oceny.
research_source.around_city: Miasto jest szukane w tym regionie, a miejsca filtruje tylko granica miasta. Jeśli przecina ona granicę regionu lub jej dotyka, trafiają się miejsca spoza niego.
research_source.beyond_reach: To wyszukiwanie wymaga więcej leadów, niż źródło może dać.
research_source.bounded: Znajdowane są tylko miejsca w granicach o tej nazwie.
research_source.broadened: Filtr jest pomijany i przeszukiwany jest cały kraj.
research_source.by_vendor: Trafia do dostawcy, który decyduje o dopasowaniu.
research_source.category_empty: Podaj, jakiego rodzaju firm szukać.
research_source.channels_not_enforced: Sklepy, którym czegoś brakuje, i tak są dostarczane i naliczane.
research_source.city_unsupported: To źródło przeszukuje całe kraje, a nie miasta. Pomiń miasto i region albo ustaw geographyPolicy na allow_country_broaden.
research_source.contradiction: Rekordy, które temu przeczą, są odrzucane.
research_source.fit_caveat: Zgodność z filtrami nie jest oceną dopasowania, zainteresowania, budżetu ani uprawnień.
research_source.google_limit: Google zwraca najwyżej 60 wyników na zapytanie, jeszcze przed filtrowaniem. Aby uzyskać więcej, przeszukuj mniejsze obszary.
research_source.google_no_email: Google nie podaje adresów e-mail, więc filtr jest pomijany.
research_source.google_no_socials: Google nie podaje profili społecznościowych. Odrzucane są tylko miejsca, których stroną jest taki profil.
research_source.in_name: Nazwa musi to zawierać.
research_source.in_query: Jest częścią zapytania tekstowego, a o dopasowaniu decyduje Google.
research_source.mapping_failed: "Mapowanie {{.Part}} w źródle nie powiodło się: {{.Cause}}"
research_source.no_such_country: Żaden kraj nie ma tego kodu.
research_source.not_overpass: Odpowiedź nie pochodzi z serwera Overpass. Sprawdź bazowy URL źródła.
research_source.not_passed: Mapowanie źródła nie przekazuje tego dostawcy.
research_source.not_places: Odpowiedź nie pochodzi z Places API. Sprawdź bazowy URL źródła.
research_source.only_for_linkedin: To dotyczy tylko linkedin.
research_source.only_for_maps: To dotyczy tylko google_maps i openstreetmap.
research_source.only_for_shopify: To dotyczy tylko shopify.
research_source.only_spaces: Tu są same spacje.
research_source.osm_country: Obszar jest szukany w tym kraju, ale pasuje też obszar o tej nazwie tuż za granicą.
research_source.osm_incomplete: OpenStreetMap tworzą wolontariusze, więc często brakuje firm i ich danych kontaktowych.
research_source.osm_limit: Jedno wyszukiwanie odczytuje najwyżej 2000 miejsc.
research_source.osm_tags: Jest porównywana z angielskimi tagami OpenStreetMap, takimi jak dentist lub shop=bakery.
research_source.overpass_busy: Serwer Overpass jest przeciążony.
research_source.overpass_exhausted: Serwerowi Overpass zabrakło czasu lub pamięci. Przeszukaj mniejszy obszar.
research_source.page_too_large: Strona sprzedawcy przekracza limit 1000 rekordów.
research_source.people_held_out: Słabo udokumentowani założyciele i niespójne zatrudnienie są pomijane, a dane kontaktowe nie są wyszukiwane.
research_source.place_empty: Podaj miasto lub region.
research_source.places_key_refused: Google odrzuciło klucz API. Sprawdź go oraz to, czy jego projekt ma włączone płatności i Places API (New).
research_source.places_quota: Limit Places API został wyczerpany.
research_source.quality_caveat: Stanowisko i pracodawca to deklaracja dostawcy. Przed użyciem sprawdź oba w pierwotnym źródle.
research_source.rated: Miejsca spoza zakresu i miejsca bez oceny są odrzucane.
research_source.ratings_reversed: Najniższa ocena nie może przekraczać najwyższej.
research_source.reply_broke_off: Odpowiedź źródła urwała się.
research_source.reply_too_large: Odpowiedź źródła przekracza limit 16 MiB.
research_source.required: To pole jest wymagane.
research_source.result_not_json: Wynik sprzedawcy nie zawiera JSON-a.
research_source.result_too_large: Wynik sprzedawcy przekracza limit 4 MiB.
research_source.state_is_country: Podaj region w tym kraju, a nie kod kraju.
research_source.status: Źródło odpowiedziało kodem {{.Status}}.
research_source.store_charged_once: Każdy sklep jest naliczany raz, z danymi kontaktowymi lub bez nich.
research_source.subject_empty: Podaj kategorię lub słowo kluczowe.
research_source.syntax_error: "Wiersz {{.Line}}, kolumna {{.Column}}: {{.Problem}}"
research_source.uk_is_gb: Kod Wielkiej Brytanii to GB.
research_source.unlisted: Miejsca, które mają to we wpisie, są odrzucane. Firma może to mieć, choć wpis o tym milczy.
research_source.unrated: OpenStreetMap nie ma ocen, więc filtr jest pomijany.
research_source.unverified: Leady nie są zweryfikowane, a mała liczba wyników nie dowodzi, że nie ma ich więcej.
research_source.was_broadened: Wyszukiwanie rozszerzono na cały kraj, więc leady mogą być spoza miasta lub regionu.
