"""Word lists: what is unstressed in a line, and what singers say unlike the dictionary."""

ARTICLES = frozenset("a an the".split())
CONJUNCTIONS = frozenset(
    """and & 'n n 'n' but or nor as if than that 'cause cause cos cuz 'til til till when
    while""".split()
)
PREPOSITIONS = frozenset("at by for from in of o' on to with".split())
POSSESSIVES = frozenset("my your his her its our their thy".split())
SUBJECTS = frozenset(
    """i you he she it we they thou ye ya i'm i'll i've i'd you're you'll you've you'd he's he'll
    he'd she's she'll she'd it's we're we'll we've we'd they're they'll they've they'd there's
    that's 'tis 'twas im ive youre""".split()
)
AUXILIARIES = frozenset(
    "am is are was were be been has have had do does did can could shall should will would".split()
)
FUNCTION_WORDS = (
    ARTICLES | CONJUNCTIONS | PREPOSITIONS | POSSESSIVES | SUBJECTS | AUXILIARIES
) | frozenset("me him us them 'em thee so".split())

SHORTENED = {
    "mrs": "missus", "mr": "mister", "ms": "miz", "dr": "doctor", "jr": "junior", "vs": "versus",
    "w/o": "without", "w/": "with", "b/c": "because",
}  # fmt: skip

# The dictionary lists a word's readings in no useful order, and lacks some that only singers use.
AS_SUNG = {
    word: tuple(phones)
    for word, *phones in map(
        str.split,
        """
        live L IH1 V, lives L IH1 V Z, wind W IH1 N D, winds W IH1 N D Z, tear T IH1 R,
        tears T IH1 R Z, read R IY1 D, lead L IY1 D, leads L IY1 D Z, close K L OW1 Z,
        use Y UW1 Z, dove D AH1 V, wound W UW1 N D, does D AH1 Z, been B IH1 N, was W AH1 Z,
        perfect P ER1 F IH0 K T, record R EH1 K ER0 D, records R EH1 K ER0 D Z,
        blessed B L EH1 S T, beloved B IH0 L AH1 V IH0 D, our AW1 R, ours AW1 R Z,
        every EH1 V R IY0, different D IH1 F R AH0 N T, o'er AO1 R, e'er EH1 R, ne'er N EH1 R,
        e'en IY1 N, 'cause K AH1 Z, cos K AH1 Z, cuz K AH1 Z, 'n' AH0 N, tryna T R AY1 N AH0,
        imma AY1 M AH0, i'ma AY1 M AH0, gonna G AH1 N AH0, gotta G AA1 T AH0, outta AW1 T AH0,
        lemme L EH1 M IY0, c'mon K AH0 M AA1 N, y'all Y AO1 L, oo UW1, ooh UW1, ohh OW1, aah AA1,
        aa AA1, ee IY1, woah W OW1, whoa W OW1, woo W UW1, mm AH1 M, hmm HH AH1 M, hm HH AH1 M,
        mhm AH0 M HH AH1 M, shh SH UH1 SH, na N AA1, da D AA1, ba B AA1, sha SH AA1, fa F AA1,
        there'll DH EH1 R L, cruel K R UW1 L, ev'ryone EH1 V R IY0 W AH2 N, noone N OW1 W AH2 N,
        sometimes S AH1 M T AY2 M Z, content K AH0 N T EH1 N T, altho AO2 L DH OW1,
        brr B ER1, grr G ER1, nyc EH2 N W AY2 S IY1, naive N AY0 IY1 V, ok OW2 K EY1,
        isnt IH1 Z AH0 N T, didnt D IH1 D AH0 N T, ourselves AW0 R S EH1 L V Z,
        ay EY1, ayy EY1, im AY1 M, ive AY1 V, dont D OW1 N T, youre Y UH1 R, dj D IY1 JH EY2
        """.split(","),
    )
}
