"""Search in Korean, where particles attach to the word: 하루는, 하루를, 하루의."""

import re

from sphinx.application import Sphinx
from sphinx.search import SearchLanguage


class SearchKorean(SearchLanguage):
    """Index every prefix of a Hangul word, and take a particle off the end of a query."""

    lang = "ko"
    language_name = "Korean"
    # 도, 이, 과 and the like also end nouns (순도, 길이, 결과), so they come off only after two syllables.
    js_stemmer_code = """
var Stemmer = function () {
  this.stemWord = (word) => word
    .replace(/^(.+?)(에서는|에서|에는|으로|부터|까지|보다|처럼|마다|[은는을를에])$/, "$1")
    .replace(/^(..+?)(이다|이란|[이가의와과도만로란])$/, "$1");
};
"""

    def split(self, input: str) -> list[str]:
        words = re.findall(r"[^\W가-힣]+", input)
        for word in re.findall(r"[가-힣]+", input):
            words += [word[:end] for end in range(1, len(word) + 1)]
        return words

    def stem(self, word: str) -> str:
        return word.lower()


def setup(app: Sphinx) -> None:
    app.add_search_language(SearchKorean)
