# Written by a language model, to the glossary in api/console/text/pl.yaml.

passage.embedded_file: Część jego tekstu jest w osadzonym pliku. Otwórz go i zapisz w Wordzie, który scali ten tekst, a potem dodaj go ponownie.
passage.no_text: Nie ma w nim tekstu.
passage.not_utf8: "To nie jest tekst w UTF-8: wiersz {{.Line}} ma inne kodowanie. Zapisz plik jako UTF-8 i dodaj go ponownie."
passage.nul_character: Wiersz {{.Line}} zawiera znak NUL, więc plik jest uszkodzony albo ma inne kodowanie. Zapisz go jako UTF-8 i dodaj ponownie.
passage.out_of_memory: Jego odczyt wymaga więcej pamięci, niż może zająć jeden dokument. Podziel go na kilka plików.
passage.pdf_damaged: Ten PDF jest uszkodzony albo w ogóle nie jest plikiem PDF. Wyeksportuj go ponownie.
passage.pdf_protected: Ten PDF jest chroniony hasłem. Zapisz kopię bez hasła i dodaj ją.
passage.pdf_scan: Ten PDF nie zawiera tekstu, więc to zapewne skan. Poddaj go rozpoznaniu tekstu (OCR) i dodaj ponownie.
passage.too_many_passages: "Przekracza limit liczby fragmentów: {{.Limit}}. Podziel go na kilka plików."
passage.too_much_text: Przekracza limit {{.Limit}} MiB tekstu. Podziel go na kilka plików.
passage.unknown_type: To plik typu {{.Type}}. Sluice czyta tekst, Markdown, HTML, CSV, PDF i Word (.docx), więc zapisz go w jednym z tych formatów.
passage.unpacks_too_large: Po rozpakowaniu jego tekst i formatowanie przekraczają limit {{.Limit}} MiB. Podziel go na kilka plików.
passage.word_damaged: Ten plik Worda jest uszkodzony albo w ogóle nie jest plikiem Worda. Zapisz go ponownie jako .docx.
passage.word_protected: Ten plik Worda jest chroniony hasłem albo ma stary format .doc. Zapisz kopię jako .docx bez hasła i dodaj ją.
