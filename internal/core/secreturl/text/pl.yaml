# Written by a language model, to the glossary in api/console/text/pl.yaml.

secreturl.enter_whole: Ten URL ma *** w miejscu ukrytej części. Wpisz pełny URL.
