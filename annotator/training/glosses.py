"""WordNet's example sentences. They show the rarer uses of words, which corpora lack: to fish, to slow."""

from collections.abc import Iterator

from annotator.text.vocabulary import Vocabulary
from annotator.text.words import split_words
from annotator.training.examples import Tagged

_SENTENCE = 5  # words; a shorter example is taken for a phrase


def tagged_examples(vocabulary: Vocabulary) -> Iterator[Tagged]:
    """Only the word that an example illustrates has a tag."""
    lexicon = vocabulary.lexicon
    for synset, examples in enumerate(lexicon.examples.all):
        senses = lexicon.members(synset)
        for example in filter(None, examples.split("\t")):
            words = [lexicon.words[lexicon.sense_word[sense]].split() for sense in senses]
            lemmas, pos = {lemma for lemma, _ in words}, words[0][1]
            forms = [word.form for word in split_words(example, vocabulary)]
            shown = [not lemmas.isdisjoint(vocabulary.entry(form).lemmas.get(pos, ())) for form in forms]
            if sum(shown) == 1:
                if len(forms) >= _SENTENCE and forms[-1].isalpha():
                    forms, shown = [forms[0].capitalize(), *forms[1:], "."], [*shown, False]
                yield Tagged(forms, [pos if is_shown else None for is_shown in shown])
