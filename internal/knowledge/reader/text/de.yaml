# Written by a language model, to the glossary in api/console/text/de.yaml.

reader.too_slow: Das Lesen überschreitet das Limit von {{.Limit}} Minuten. Teilen Sie die Datei in mehrere auf.
