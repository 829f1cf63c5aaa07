"""Praat's escapes and text styles, such as `N\\s{O}C\\s{ODA}` and `\\sw`, in plain Unicode."""

import re

from edra_core.formats.names import spelling

# Each item is the two characters after a backslash, then what Praat draws.
_TRIGRAPHS = """
!d¡ "l“ "p″ "r” '1ˈ '2ˌ '^́ 'a' 'p′ +-± +v̟ --– ->→ -^̄ -m− -v̠ ..⋯ .3∴ .c· .fˑ /d∕ 0^̊ 0v̥
3v̹ 9-ʢ 9eʕ :-÷ :^̈ :fː :v̤ <-← <<« <=⇐ <>↔ <_≤ =/≠ =3≡ =>⇒ =~≅ >>» >_≥ ?-ʡ ?d¿ ?gʔ A"Ä A'Á
A;Ą A^Â A`À AeÆ AlΑ AoÅ At∀ A~Ã BeΒ C'Ć C,Ç C<Č CiΧ D-Đ D<Ď DeΔ Dv̻ E"Ë E'É E;Ę E<Ě E^Ê E`È
EpΕ Er∃ EtΗ FIﬁ FLﬂ FiΦ G<Ǧ G^ʛ GaΓ I"Ï I'Í I^Î I`Ì IoΙ KaΚ L/Ł LaΛ Lp£ MuΜ N'Ń N<Ň N^̆ NuΝ
Nv̪ N~Ñ O"Ö O'Ó O.ʘ O/Ø O:Ő O^Ô O`Ò Oeɶ OmΩ OnΟ O|∅ O~Õ PiΠ PsΨ R<Ř RoΡ S'Ś S<Š SS§ SiΣ T(̘
T)̙ T<Ť TM™ T^̝ TaΤ TeΘ ThÞ Tt⊥ Tv̞ U"Ü U'Ú U:Ű U^Û U`Ù UoŮ UpΥ Uv̺ Vr√ XiΞ Y"Ÿ Y'Ý Y=¥ Z!Ż
Z'Ź Z<Ž ZeΖ [f[ ]f] ^#⇑ ^9ˁ ^?ˀ ^Gᶭ ^Hʱ ^Mᵚ ^Nᵑ ^Yᶣ ^^̂ ^fᶠ ^gˠ ^hʰ ^jʲ ^lˡ ^mᵐ ^nⁿ ^sˢ ^wʷ
^xˣ ^yʸ ^|↑ _#⇓ _u‿ _|↓ `^̀ a"ä a'á a;ą a^â a_ª a`à abɒ aeæ alα an∧ aoå apʼ asɑ atɐ ayɒ a~ã
b^ɓ bcʙ beβ bfβ bu• c'ć c,ç c/¢ c<č c=⊂ ccɕ cfχ ciχ cl♣ cn̚ co© ctɔ cu¤ cv̜ d-đ d.ɖ d<ď d^ɗ
dd∂ deδ dg° dhð di♦ e"ë e'é e-ɘ e;ę e<ě e=∈ e^ê e`è efɛ epε eq⇔ erɜ etη eu€ f.ɽ f2ϕ f5❀ fdƒ
ffɸ fhɾ fiφ g<ǧ g^ɠ gaγ gcɢ gfɣ gsɡ h-ħ h^ɦ hcʜ he♥ hjɧ hr˞ hsʊ htɥ i"ï i'í i-ɨ i^î i`ì icɪ
idɿ in∫ ioι irʅ j-ɟ j^ʄ jcʝ kaκ kbɞ l-ɬ l.ɭ l/ł laλ lcʟ li͡ lzɮ l~ɫ mjɱ mlɰ mtɯ muμ n'ń n.ɳ
n<ň ncɴ ngŋ ni∩ njɲ no¬ nuν nv̯ n~ñ o"ö o'ó o+⊕ o-ɵ o/ø o2ϖ o:ő o^ô o_º o`ò oc∝ oeœ omω onο
oo∞ or∨ ox⊗ o~õ pf☞ piπ psψ r.ɻ r<ř rcʀ re® rhɤ riʁ rlɺ roρ rtɹ s'ś s.ʂ s2ς s<š sUוּ shʃ siσ
sp♠ srɚ ssß su∑ swə t.ʈ t2ϑ t<ť tSʧ taτ teθ tfθ thþ tm™ tsʦ u"ü u'ú u-ʉ u:ű u^û u`ù un_ uoů
upυ uu∪ vOוֹ v^̌ vsʋ vtʌ wtʍ x^̽ xiξ xx× y"ÿ y'ý ycʏ ytʎ z!ż z'ź z.ʐ z<ž zcʑ zeζ zhʒ |-ǂ |1ǀ
|2ǁ |f| |v̩ ||¶ ~<̴ ~^̃ ~v̰ ~~≈
9+ע ?+א B+ב C%ץ C+צ D+ד G+ג H+ה J+י K%ך K+כ L+ל M%ם M+מ N%ן N+נ P%ף P+פ Q+ק R+ר S+ס T+ת V+ו
W+ש X+ח Y+ט Z+ז cEֵ dqּ hIִ hOֹ pAַ qAָ qUֻ sEֶ
"""
_LETTERS = {item[:2]: item[2:] for item in _TRIGRAPHS.split()} | {"bs": "\\", "-h": ""}
_SHIFTED = {
    "_": dict(
        zip(
            "0123456789+-=()aehijklmnoprstuvxəβγ",
            "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓₔᵦᵧ",
            strict=True,
        )
    ),
    "^": dict(zip("0123456789+-=()hijlnrswxy", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ʰⁱʲˡⁿʳˢʷˣʸ", strict=True)),
}
_MARKUP = re.compile(
    r"\\s\{(?P<small>[^{}]*)\}|\\(?P<escape>..)"
    r"|(?P<style>[_^%#$])(?P=style)(?P<span>(?:\\..|[^\\])+?)(?P=style)"
    r"|(?P<shift>[_^])(?P<one>\\(?!s\{)..)"
)


def readable(name: str) -> str:
    r"""The name as Praat draws it, as far as plain text can. A lone `_` or `#` stays as typed.

    >>> readable(r"*__\si_[\?gC"), readable(r"M\s{AX}-C__1_"), readable("*#C_V")
    ('*σ[ʔC', 'MAX-C₁', '*#C_V')
    """
    return spelling(_MARKUP.sub(_drawn, name))


def _drawn(markup: re.Match[str]) -> str:
    if escape := markup["escape"]:
        return _LETTERS.get(escape, escape[0] if escape[1] == " " else markup[0])
    text = _MARKUP.sub(_drawn, markup["small"] or markup["span"] or markup["one"] or "")
    shifted = _SHIFTED.get(markup["style"] or markup["shift"], {})
    return "".join(map(shifted.__getitem__, text)) if set(text) <= shifted.keys() else text
