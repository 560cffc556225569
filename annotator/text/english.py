"""The closed word lists of English that the analysis needs. All are in lower case."""


def _words(words: str) -> frozenset[str]:
    return frozenset(words.split())


BE = _words("be am is are was were been being 'm 're 's ai")
HAVE = _words("have has had having 've 'd")
DO = _words("do does did")
MODALS = _words("can could may might must shall should will would ought 'll ca wo sha")
NEGATIONS = _words("not n't")
ARTICLES = _words("a an the")
POSSESSIVES = _words("my your his her its our their")
REFLEXIVES = _words("myself yourself himself herself itself oneself ourselves yourselves themselves")
PRONOUNS = (
    POSSESSIVES
    | REFLEXIVES
    | _words(
        "i you he she it we they me him us them yours hers ours theirs who whom whose what whoever none "
        "something anything nothing everything someone anyone everyone somebody anybody nobody everybody"
    )
)
DETERMINERS = ARTICLES | _words("this that these those all any some each every both another either neither")
COORDINATORS = _words("and or but nor &")
SUBORDINATORS = _words("that if because although though whether unless while whereas whilst lest")
PREPOSITIONS = _words(
    "of to in on at by for from with as into onto upon about above across after against along amid among "
    "around before behind below beneath beside between beyond despite during near off out over per since "
    "than through throughout toward towards under until up down versus via vs within without"
)
FUNCTION_WORDS = frozenset().union(
    *(BE, HAVE, DO, MODALS, NEGATIONS, PRONOUNS, DETERMINERS, COORDINATORS, SUBORDINATORS, PREPOSITIONS),
    _words("when where why how which there no"),
)

# What may follow the object of a phrasal verb. Those of the second kind are more often prepositions.
PARTICLES = _words("up down out off away back aside apart together forward")
WEAK_PARTICLES = _words("on in over around round about through along across")

NUMBERS = _words(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand "
    "million billion trillion mln bln"
)
ORDINARY_MODIFIERS = _words(  # they stand before any noun, and make no term of it
    "other such same last next first second third new more "
    "most many few several own total previous earlier pct"
)
PREFIXES = _words("anti bi co de ex inter intra mid multi neo non pre pro pseudo quasi re semi sub tri un")

# A name follows these for certain, and these perhaps.
HONORIFICS = _words("mr mrs ms messrs dr prof sir mme mlle sen rep gov rev gen col capt lt sgt maj adm")
TITLES = HONORIFICS | _words(
    "president secretary minister chairman chairwoman governor senator representative congressman mayor "
    "congresswoman judge justice professor doctor captain colonel lieutenant sergeant admiral general king "
    "queen prince princess lord lady pope bishop father sister uncle aunt miss commissioner chancellor "
    "ambassador director officer executive premier speaker coach spokesman spokeswoman leader chief"
)
COMPANY_ENDINGS = _words("inc corp co cos ltd plc llc ag sa nv gmbh bros")

# The full stop after these is part of the word. The second kind are also words, so need a number after them.
ABBREVIATIONS = _words(
    "inc corp co cos ltd bros jr sr st mt ft hon supt dept univ assn ave blvd rd etc vs viz cf al approx "
    "jan feb apr aug sep sept oct nov dec calif conn fla ga ky md mich minn mo neb nev okla tenn va vt "
    "wis wyo ariz ala colo kan tex pp vol vols ed eds oz lb lbs sq"
)
ABBREVIATIONS_BEFORE_NUMBERS = _words("no nos fig figs sec art ch chap eq p para ref mar jun jul")

CONTRACTIONS = {
    "n't": "not",
    "'m": "be",
    "'re": "be",
    "ai": "be",
    "'ve": "have",
    "'ll": "will",
    "wo": "will",
    "ca": "can",
    "sha": "shall",
    "'d": "would",
    "'s": "be",
}
