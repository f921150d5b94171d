"""Invented news. Names and numbers break up every sentence, so that no two stories share wording by chance."""

from typing import NamedTuple

import numpy as np

# By language and subject: a headline, and then sentences. {p} is a person, {t} a town and {n} a number.
_SENTENCES = {
    "fr": {
        "politics": "CRISE MINISTÉRIELLE À {T}|Le ministre {p} a démissionné, et {p} forme le cabinet à {t}."
        "|Le parlement de {t} a voté la loi {p} par {n} voix.|Le député {p} veut des élections à {t}, dit {p}."
        "|Le président {p} a reçu à {t} les {n} chefs de parti.|L’ambassadeur {p} a signé à {t} le traité avec {p}."
        "|Le gouvernement {p} perd {n} sièges à {t}.",
        "conflict": "COMBATS DEVANT {T}|Les troupes de {p} ont attaqué {t} avec {n} canons."
        "|Le général {p} a fait à {t} près de {n} prisonniers.|L’ennemi a quitté {t}, et le colonel {p} tient {t}."
        "|L’artillerie de {p} bombarde {t} depuis {n} heures.|Sur le front de {t}, {n} soldats de {p} sont tombés."
        "|L’armée de {p} lance vers {t} une offensive de {n} chars.",
        "economy": "LA BANQUE DE {T} EN DIFFICULTÉ|La banque {p} lance à {t} un emprunt de {n} millions."
        "|Le prix du blé à {t} a monté de {n} francs, dit {p}.|La bourse de {t} cote à {n} les actions {p}."
        "|L’industriel {p} exporte vers {t} pour {n} millions.|Le commerce de {t} doit {n} francs au financier {p}."
        "|La société {p} porte à {n} son dividende à {t}.",
        "disaster": "CATASTROPHE À {T}|Un incendie à {t} a détruit {n} maisons, dit {p}."
        "|Les pompiers de {t} ont retiré {n} blessés de l’usine {p}.|Le train de {t} a déraillé à {t} : {n} morts."
        "|L’inondation de {t} a fait {n} victimes, dont {p}.|L’explosion de {t} a tué {p} et blessé {n} passants."
        "|Les secours de {t} cherchent {p} et {n} disparus.",
        "sport": "LE CHAMPIONNAT DE {T}|Le champion {p} a gagné à {t} la course de {n} km."
        "|L’équipe de {t} a battu {t} devant {n} spectateurs.|Le coureur {p} enlève l’étape de {t} en {n} minutes."
        "|Le match de {t} revient à {p}, par {n} points.|Le joueur {p} a marqué à {t} en finale contre {p}."
        "|Le record de {p} est tombé à {t} au tour {n}.",
    },
    "de": {
        "politics": "REGIERUNGSKRISE IN {T}|Minister {p} trat zurück, und {p} bildet das Kabinett in {t}."
        "|Das Parlament in {t} nahm das Gesetz {p} mit {n} Stimmen an.|Senator {p} will Wahlen in {t}, sagt {p}."
        "|Präsident {p} empfing in {t} die {n} Parteiführer.|Botschafter {p} schloss in {t} den Vertrag mit {p}."
        "|Die Regierung {p} verliert {n} Sitze in {t}.",
        "conflict": "KÄMPFE VOR {T}|Die Truppen von {p} griffen {t} mit {n} Geschützen an."
        "|General {p} machte bei {t} gegen {n} Gefangene.|Der Feind räumte {t}, und Oberst {p} hält {t}."
        "|Die Artillerie {p} beschiesst {t} seit {n} Stunden.|An der Front bei {t} fielen {n} Soldaten von {p}."
        "|Die Armee {p} führt gegen {t} den Angriff mit {n} Panzern.",
        "economy": "DIE BANK VON {T} IN NOT|Die Bank {p} legt in {t} eine Anleihe von {n} Millionen auf."
        "|Der Preis in {t} stieg um {n} Franken, sagt {p}.|Die Börse von {t} notiert {n} für die Aktien {p}."
        "|Die Industrie {p} führt nach {t} für {n} Millionen aus.|Der Handel von {t} schuldet {n} Franken an {p}."
        "|Die Firma {p} zahlt {n} als Dividende in {t}.",
        "disaster": "UNGLÜCK IN {T}|Ein Brand in {t} zerstörte {n} Häuser, sagt {p}."
        "|Die Feuerwehr von {t} barg {n} Verletzte bei {p}.|Der Zug aus {t} entgleiste in {t}: {n} Tote."
        "|Das Hochwasser in {t} forderte {n} Opfer, so {p}.|Die Explosion in {t} tötete {p} und verletzte {n}."
        "|Die Retter aus {t} suchen {p} und {n} Vermisste.",
        "sport": "DIE MEISTERSCHAFT VON {T}|Meister {p} gewann in {t} das Rennen über {n} km."
        "|Die Mannschaft {t} schlug {t} vor {n} Zuschauern.|Der Fahrer {p} holt die Etappe {t} in {n} Minuten."
        "|Das Spiel in {t} ging an {p}, mit {n} Punkten.|Der Stürmer {p} schoss in {t} das Tor gegen {p}."
        "|Der Rekord von {p} fiel in {t} in Runde {n}.",
    },
}
# Another agency's report of the same happening, whatever its subject.
_RETOLD = {
    "fr": "On mande de {t} que {p} s’est entretenu avec {p}.|À {t} comme à {t}, {n} personnes attendent {p}."
    "|D’après {p}, rien n’est sûr à {t} avant {n} jours.|Un envoyé de {t} cite {p} et dément {p}."
    "|Hier soir, {t} restait calme, assure {p} à {t}.|Quant à {p}, il ira de {t} à {t} le matin.",
    "de": "Aus {t} verlautet, dass {p} mit {p} sprach.|In {t} wie in {t} warten {n} Leute auf {p}."
    "|Laut {p} ist in {t} vor {n} Tagen nichts sicher.|Ein Bote aus {t} nennt {p} und widerlegt {p}."
    "|Gestern blieb {t} ruhig, versichert {p} in {t}.|Was {p} angeht, so reist er von {t} nach {t}.",
}
SUBJECTS = tuple(_SENTENCES["fr"])
_SYLLABLES = [
    first + vowel for first in ("b", "d", "g", "k", "m", "p", "r", "s", "v", "z", "br", "gr") for vowel in "aeiou"
]


class Happening(NamedTuple):
    subject: str
    people: list[str]
    towns: list[str]


def invent(subject: str, random: np.random.Generator) -> Happening:
    names = ["".join(_SYLLABLES[n] for n in row).capitalize() for row in random.integers(len(_SYLLABLES), size=(8, 3))]
    return Happening(subject, [name + "rd" for name in names[:4]], [name + "nz" for name in names[4:]])


def report(
    happening: Happening, language: str, random: np.random.Generator, *, retold: bool = False
) -> tuple[str, list[str]]:
    """A headline and its sentences. A report that is `retold` has the same names, in other words."""
    headline, *sentences = _SENTENCES[language][happening.subject].split("|")
    sentences = _RETOLD[language].split("|") if retold else sentences
    choices = {"p": happening.people, "t": happening.towns, "n": [str(n) for n in random.integers(12, 400, 9)]}

    def filled(sentence: str) -> str:
        first, *rest = sentence.split("{")
        return first + "".join(choices[part[0]][random.integers(len(choices[part[0]]))] + part[2:] for part in rest)

    return headline.format(T=happening.towns[0].upper()), [
        filled(sentences[n]) for n in random.permutation(len(sentences))
    ]
