# Written by a language model, to the glossary in api/console/text/pl.yaml.

catalog.blank: To pole nie może być puste.
catalog.has_address: "{{.Name}} ma już adres. Pomiń to pole albo dodaj własną usługę."
catalog.has_controls: To pole nie może zawierać podziałów wiersza ani znaków sterujących.
catalog.host_part_malformed: "To część nazwy hosta: litery, cyfry, kropki i łączniki, bez https:// i ścieżki."
catalog.key_in_catalog: Ten klucz ma już w katalogu usługa {{.Name}}.
catalog.key_malformed: Użyj do 32 małych liter, cyfr i łączników, zaczynając od litery lub cyfry.
catalog.key_reserved: Klucz "platform" i klucze zaczynające się od "sluice" są zarezerwowane dla własnych narzędzi Sluice.
catalog.key_taken: Organizacja ma już usługę z kluczem {{.Key}}.
catalog.no_one_address: "{{.Name}} nie ma jednego adresu. Podaj adres swojego serwera."
catalog.no_such_variable: Usługa nie ma zmiennej {{.Name}}.
catalog.not_own: "{{.Name}} nie jest własną usługą organizacji i nie można jej zmienić. Dodaj usługę pod innym kluczem."
catalog.too_many_services: Organizacja osiągnęła limit własnych usług ({{.Limit}}). Najpierw usuń jedną.
catalog.variable_needed: Ta wartość jest potrzebna w adresie serwera.
