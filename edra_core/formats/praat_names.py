"""Praat's backslash escapes, such as `N\\s{O}C\\s{ODA}` and `\\sw`, in plain Unicode."""

import re

from edra_core.formats.names import spelling

# Each item is the two characters after a backslash, then the letter that Praat draws.
_TRIGRAPHS = """
abɒ aeæ alα aoå apʼ asɑ atɐ ayɒ a'á a`à a^â a~ã bcʙ beβ bfβ b^ɓ ccɕ cfχ ciχ ctɔ c'ć c,ç
c<č deδ dhð d^ɗ d-đ d.ɖ d<ď efɛ epε erɜ etη e'é e`è e^ê e-ɘ e<ě fdƒ ffɸ fhɾ fiφ f.ɽ gaγ
gcɢ gfɣ gsɡ g^ɠ g<ǧ hcʜ hjɧ hr˞ hsʊ htɥ h^ɦ h-ħ icɪ idɿ ioι irʅ i'í i`ì i^î i-ɨ jcʝ j^ʄ
j-ɟ kaκ kbɞ laλ lcʟ li͡ lzɮ l~ɫ l-ɬ l.ɭ l/ł mjɱ mlɰ mtɯ muμ ncɴ ngŋ njɲ nuν nv̯ n'ń n~ñ
n.ɳ n<ň oeœ omω onο o:ő o'ó o`ò o^ô o~õ o-ɵ o/ø piπ psψ rcʀ rhɤ riʁ rlɺ roρ rtɹ r.ɻ r<ř
shʃ siσ srɚ ssß swə s2ς s'ś s.ʂ s<š taτ teθ tfθ thþ tsʦ tSʧ t.ʈ t<ť uoů upυ u:ű u'ú u`ù
u^û u-ʉ vsʋ vtʌ wtʍ xiξ ycʏ ytʎ y'ý zcʑ zeζ zhʒ z'ź z.ʐ z<ž FIﬁ FLﬂ G^ʛ Nv̪ Oeɶ O.ʘ O|∅
0v̥ 9eʕ 9-ʢ ?gʔ ?-ʡ :fː '1ˈ '2ˌ ^fᶠ ^gˠ ^hʰ ^jʲ ^lˡ ^mᵐ ^sˢ ^wʷ ^xˣ ^yʸ ^Gᶭ ^Hʱ ^Mᵚ ^Nᵑ
^Yᶣ ^9ˁ ^?ˀ ~^̃ ->→ .fˑ ..⋯ |v̩ |1ǀ |2ǁ |-ǂ >>» a"ä e"ë i"ï o"ö u"ü y"ÿ
"""
_LETTERS = {item[:2]: item[2:] for item in _TRIGRAPHS.split()}


def readable(name: str) -> str:
    """The name without small-capital marks and with IPA letters. Other escapes stay as typed."""
    plain = re.sub(r"\\s\{([^{}]*)\}", r"\1", name)
    return spelling(re.sub(r"\\(..)", lambda escape: _LETTERS.get(escape[1], escape[0]), plain))
