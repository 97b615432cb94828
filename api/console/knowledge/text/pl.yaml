# The texts of this area in Polish, written by a language model to the glossary in api/console/text/pl.yaml.

done.deleted: Usunięto.
done.uploaded: Przesłano. Każdy dokument da się znaleźć, gdy zostanie odczytany.

materials.add: Dodaj
materials.create: Utwórz
materials.delete: Usuń
materials.delete_agents: Korzystają z tego poniżsi agenci. Będą działać dalej, ale przed kolejną publikacją trzeba to odznaczyć.
materials.delete_hint: Tego nie da się cofnąć.
materials.description: Opis
materials.details: Szczegóły
materials.edit: Edytuj
materials.other_agents:
  one: "{{.Count}} agent, którego nie widzisz"
  few: "{{.Count}} agenty, których nie widzisz"
  many: "{{.Count}} agentów, których nie widzisz"
  other: "{{.Count}} agenta, którego nie widzisz"
materials.source: Tak, jak czyta to model
materials.text: Treść
materials.unused: Jeszcze żaden agent
materials.used_by: Korzystają z tego

material_lead.collection: Dokumenty, które agenci przeszukują i cytują w odpowiedziach.
material_lead.context: Stałe informacje, które agenci dostają w każdym przebiegu albo czytają w razie potrzeby.
material_lead.project: Rozmowy ze wspólnymi instrukcjami i domyślnym agentem.
material_lead.skill: Procedury, które agent wczytuje, gdy wymaga tego zadanie.

material_empty.collection: Nie ma jeszcze baz wiedzy
material_empty.context: Nie ma jeszcze plików kontekstu
material_empty.project: Nie ma jeszcze projektów
material_empty.skill: Nie ma jeszcze umiejętności

material_example.collection: Zbierz w niej podręcznik, regulaminy lub instrukcje i powiąż ją w szkicu agenta.
material_example.context: Zapisz raz to, co musi wiedzieć kilku agentów, na przykład styl wypowiedzi lub słownik pojęć.
material_example.project: Projekt skupia rozmowy o jednym przedsięwzięciu. Widzisz projekty własne oraz udostępnione Tobie.
material_example.skill: Zapisz kroki zadania, na przykład obsługi zwrotu, albo zaimportuj plik SKILL.md.

material_description.collection: Opcjonalnie. Czego dotyczy, aby model wiedział, kiedy ją przeszukać.
material_description.context: Opcjonalnie. Jeśli plik jest czytany na żądanie, model wybiera go na tej podstawie.
material_description.project: "Opcjonalnie. Dla ludzi: model go nie dostaje."
material_description.skill: Kiedy jej użyć. Przed wczytaniem umiejętności model wie tylko tyle.

material_sharing.collection: To decyduje, kto widzi, przeszukuje i wiąże bazę wiedzy. Dla pozostałych osób agent niczego w niej nie znajdzie.
material_sharing.context: To decyduje, kto widzi i wiąże plik kontekstu. Dla pozostałych osób agent działa bez niego.
material_sharing.project: To decyduje, kto widzi projekt, czyta jego instrukcje i zaczyna w nim rozmowy. Każda osoba ma na liście tylko własne.
material_sharing.skill: To decyduje, kto widzi i wiąże umiejętność. Dla pozostałych osób agent działa bez niej.

material_deletion.collection: Wszystkie jej dokumenty zostaną usunięte razem z nią.
material_deletion.context: Od tej chwili żaden przebieg nie dostanie jego treści.
material_deletion.project: Jego rozmowy zostaną w czacie i będą toczyć się dalej bez jego instrukcji.
material_deletion.skill: Jej zasoby zostaną usunięte razem z nią.

skills.add_resource: Dodaj zasób
skills.body: Kroki
skills.body_hint: W formacie Markdown. Model czyta to po wybraniu umiejętności.
skills.front_matter: Nagłówek zaimportowanego pliku
skills.import: Zaimportuj plik SKILL.md
skills.import_hint: Nazwa i opis pochodzą z nagłówka pliku, a umiejętność jest dostępna dla wszystkich. Możesz też napisać ją poniżej.
skills.import_submit: Importuj
skills.no_resources: Ta umiejętność nie ma zasobów.
skills.resource_deletion: Model nie będzie mógł go odczytać, nawet jeśli kroki umiejętności nadal go wymieniają.
skills.resource_file: Albo plik tekstowy
skills.resource_file_hint: Jeśli nie podasz nazwy powyżej, zostanie użyta nazwa pliku.
skills.resource_name_hint: Taka jak w krokach, na przykład references/rates.md. Zastępuje zasób o tej samej nazwie.
skills.resources: Zasoby
skills.resources_hint: Materiały i szablony, które model może czytać. Nigdy nie są uruchamiane.

context_files.body_hint: Zmiana dotrze do następnego przebiegu każdego agenta powiązanego z plikiem.
context_files.mode: Kiedy model go dostaje

context_mode_hint.inject: Całość trafia do instrukcji, więc pisz zwięźle.
context_mode_hint.link: Model zna jego nazwę i czyta go, gdy potrzebuje.

bases.all_documents: Wszystkie dokumenty
bases.model: Model osadzeń
bases.model_hint: Z modelem wyszukiwanie uwzględnia też znaczenie, a każdy dokument i zapytanie trafia do niego. Administrator dodaje go w sekcji Modele.
bases.no_hits: Brak wyników
bases.no_hits_hint: Spróbuj innych słów, takich jak w dokumentach.
bases.no_model: "Brak: wyszukiwanie tylko po słowach"
bases.search: Szukaj
bases.search_label: Szukaj tak jak agent
bases.search_placeholder: Słowa lub pytanie

documents.add: Dodaj dokumenty
documents.add_hint: Tekst, Markdown, HTML, CSV, PDF lub Word (.docx), do 10 MiB każdy. Zeskanowany PDF wymaga najpierw rozpoznania tekstu.
documents.added: Dodano
documents.choose: Wybierz co najmniej jeden plik.
documents.count:
  one: "{{.Count}} dokument"
  few: "{{.Count}} dokumenty"
  many: "{{.Count}} dokumentów"
  other: "{{.Count}} dokumentu"
documents.deletion: Od tej chwili żadne wyszukiwanie go nie znajdzie. To, co już zacytowano w rozmowach, w nich zostaje.
documents.empty: Nie ma jeszcze dokumentów
documents.empty_hint: Każdy dokument jest dzielony na fragmenty, które wyszukiwanie znajduje i cytuje.
documents.line: wiersz {{.Line}}
documents.lines: wiersze {{.First}}–{{.Last}}
documents.not_added: Nie dodano pliku {{.Name}}.
documents.page: strona {{.Page}}
documents.passage: fragment {{.Number}}
documents.passages:
  one: "{{.Count}} fragment"
  few: "{{.Count}} fragmenty"
  many: "{{.Count}} fragmentów"
  other: "{{.Count}} fragmentu"
documents.progress: "{{.Done}} z {{.Total}}"
documents.replace: Zastąp dokumenty o tej samej nazwie
documents.retry: Spróbuj ponownie
documents.too_many: "Niczego nie dodano: te pliki razem przekraczają limit {{.Limit}} MiB. Dodaj mniej naraz."
documents.too_many_files: "Niczego nie dodano: formularz ma ponad {{.Limit}} plików i pól. Dodaj mniej plików naraz."
documents.upload: Prześlij

document_format.csv: CSV
document_format.docx: Word
document_format.html: HTML
document_format.markdown: Markdown
document_format.pdf: PDF
document_format.text: Tekst

document_status.embedding: Osadzanie
document_status.failed: Niepowodzenie
document_status.queued: Oczekuje
document_status.reading: Odczytywanie
document_status.ready: Gotowy

projects.begin: Zacznij rozmowę
projects.conversations: Twoje rozmowy
projects.default_agent: Domyślny agent
projects.default_agent_hint: Opublikowany agent z modelem. Rozmowę można zacząć z innym.
projects.instructions_hint: Model dostaje je w każdej rozmowie projektu, po instrukcjach agenta.
projects.no_agent: Brak
projects.no_conversations: Nie masz jeszcze rozmów w tym projekcie.
projects.no_instructions: Ten projekt nie ma instrukcji.
projects.other_agent: Agent, którego nie możesz uruchomić
