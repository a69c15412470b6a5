"""The words that head a list of references."""

import regex

_TITLES = (
    r"references?(?:\slist|\scited|\sand\snotes)?|list\sof\s(?:references|sources)|bibliography"
    r"|(?:works?|literature|sources)\s(?:cited|consulted|used)|sources|citations|literature"
    r"|further\sreading|reading\slist|(?:foot|end)?notes"
    r"|(?:literatur|quellen)(?:verzeichnis|angaben|liste)?|bibliogra(?:ph|f)ie"
    r"|r(?:é|e\u0301?)f(?:é|e\u0301?)rences(?:\sbibliographiques)?|ouvrages\scit\w{2,3}"
    r"|refer(?:ê|e\u0302?)ncias(?:\sbibliogr\w{6,7})?|bibliograf(?:í|i\u0301?)a|obras\scitadas"
    r"|riferimenti(?:\sbibliografici)?|literatuur(?:lijst)?|bronnen|referenties|literatura"
    r"|referenser|litteratur|kaynakça|(?:список\s(?:использованно\w{1,2}\s)?)?литератур[аы]"
    r"|список\s(?:использованных\s)?источников|библиография|βιβλιογραφ\w{2,3}"
    r"|参考文献|參考文獻|引用文献|참고\s?문헌|المراجع"
)
REFERENCES = (
    r"(?:(?:\d{1,2}|[IVX]{1,4})[.)]?\s{1,4})?"
    rf"(?:(?:selected|annotated|primary|secondary)\s)?(?:{_TITLES})"
)
_WHOLE_LINE = regex.compile(rf"{REFERENCES}[:：]?", regex.IGNORECASE)


def is_references_heading(line: str) -> bool:
    return _WHOLE_LINE.fullmatch(line) is not None
