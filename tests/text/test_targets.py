import pytest


def test_content_words_get_lemma_and_part_of_speech(targets):
    assert targets("The children quickly saw that the older geese were cheaper.") == {
        "children": "child NOUN",
        "quickly": "quickly ADV",
        "saw": "see VERB",
        "older": "old ADJ",
        "geese": "goose NOUN",
        "were": "be VERB",
        "cheaper": "cheap ADJ",
    }


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("We will book a table.", "book", "book VERB"),
        ("She read the book.", "book", "book NOUN"),
        ("They found a key.", "found", "find VERB"),
        ("They want to found a school.", "found", "found VERB"),
        ("The Fed may lower rates.", "lower", "lower VERB"),
        ("The fishermen fish from the bank.", "fish", "fish VERB"),
        ("She has a car.", "has", "have VERB"),
        ("He opened a can of beans.", "can", "can NOUN"),
        ("It’s a well-known café.", "café", "cafe NOUN"),
        ("It’s a well-known café.", "well-known", "well-known ADJ"),
        ("The ﬁrst deci\u00adsion stood.", "deci\u00adsion", "decision NOUN"),
        ("They flew to Texas on Friday.", "Texas", "texas NOUN"),
        ("The baker smiled.", "baker", "baker NOUN"),
        ("KENYA RAISES COFFEE PRICES", "RAISES", "raise VERB"),
        ("Farmers Want Higher Prices", "Prices", "price NOUN"),
    ],
)
def test_single_words(targets, text, words, expected):
    assert targets(text).get(words) == expected


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("Interest rates rose.", "Interest rates", "interest_rate NOUN"),
        ("The bank cut its interest\r\n  rate.", "interest rate", "interest_rate NOUN"),
        ("The interest\u00a0rate fell.", "interest rate", "interest_rate NOUN"),
        ("It is an interest-rate cut.", "interest-rate", "interest_rate NOUN"),
        ("She gave up.", "gave up", "give_up VERB"),
        ("The attorneys general met.", "attorneys general", "attorney_general NOUN"),
        ("He made up his mind.", "made up his mind", "make_up_one's_mind VERB"),
        ("That is my point of view.", "point of view", "point_of_view NOUN"),
        ("He has Parkinson’s disease.", "Parkinson’s disease", "parkinson's_disease NOUN"),
        ("She works at the White House.", "White House", "white_house NOUN"),
        ("WALL STREET FALLS AGAIN", "WALL STREET", "wall_street NOUN"),
        ("He looked the word up.", "looked up", "look_up VERB"),
        ("She wrote it down in a book.", "wrote down", "write_down VERB"),
        ("They took the risk into account.", "took into account", "take_into_account VERB"),
        ("She turned the offer down the next day.", "turned down", "turn_down VERB"),
        ("They took full advantage of it.", "took advantage", "take_advantage VERB"),
        ("He took a good look at it.", "took a look", "take_a_look VERB"),
        ("We rely heavily on imports.", "rely on", "rely_on VERB"),
    ],
)
def test_multiwords(targets, text, words, expected):
    assert targets(text).get(words) == expected


@pytest.mark.parametrize(
    "text",
    [
        "The man in the street was hit.",
        "They live in a white house.",
        "He walked the dog down the road.",
        "She put the cup on the table.",
        "It is going to rain.",
        "He went on the bus.",
        "She took the place nearest the door.",
    ],
)
def test_look_alikes_stay_apart(targets, text):
    assert not [words for words in targets(text) if " " in words]


def test_the_object_inside_a_phrasal_verb_is_its_own_target(analyser):
    document = analyser.analyse("He looked the word up.", "d")
    assert [(target.tokens, target.lemma) for target in document.targets] == [
        ((1, 4), "look_up"),
        ((3,), "word"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The bank has been closing, and we did not complain.", ["bank", "closing", "complain"]),
        ("It can’t have been stolen, and they’ll pay.", ["stolen", "pay"]),
        ("Mr. Baker smiled.", ["smiled"]),
        ("Bill Gates said so. Gates left.", ["said", "so", "left"]),
        ("Mark Price and Rose White met President Bush.", ["met", "President"]),
        ("She quoted Shakespeare and Abraham Lincoln.", ["quoted"]),
        ("MR. BAKER RESIGNS", ["RESIGNS"]),
        ("BAKER RESIGNS\n\nJames Baker resigned.", ["RESIGNS", "resigned"]),
        ("Golden Harvest Inc. grew. Golden Harvest hired.", ["grew", "hired"]),
        ("He looked at it in 1987.", ["looked"]),
    ],
)
def test_function_words_and_names_are_not_targets(targets, text, expected):
    assert list(targets(text)) == expected
