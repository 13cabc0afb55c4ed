"""Everything that the grader says to a student, in English and in Dutch."""

import re
from collections.abc import Sequence

from puzzlog._text import printable
from puzzlog.grading._report import LANGUAGES, Language, Status

_WIDEST_DETAIL = 300
_INTERNALS = r"\bsubmission:| Defined at (submitted |/).*"

WORDS: dict[str, tuple[str, str]] = {
    Status.PASSED: ("Passed.", "Geslaagd."),
    Status.SKIPPED: ("Skipped.", "Overgeslagen."),
    Status.MISSING: ("Not all answers are found.", "Niet alle antwoorden worden gevonden."),
    Status.EXTRA: ("There is an answer too many.", "Er is een antwoord te veel."),
    Status.WRONG: (
        "Some answers are wrong, and some are missing.",
        "Sommige antwoorden zijn fout, en andere ontbreken.",
    ),
    Status.UNBOUND: (
        "An answer still has an unbound variable.",
        "Een antwoord bevat nog een ongebonden variabele.",
    ),
    Status.ORDER: (
        "The answers are right, but their order is not.",
        "De antwoorden kloppen, maar hun volgorde niet.",
    ),
    Status.DUPLICATES: ("An answer comes more than once.", "Een antwoord komt meer dan eens voor."),
    Status.CHOICE_POINT: (
        "The answer is right, but a choice point is left behind.",
        "Het antwoord klopt, maar er blijft een keuzepunt achter.",
    ),
    Status.OUTPUT: ("The output is wrong.", "De uitvoer is fout."),
    Status.FAILED: ("The test fails.", "De test faalt."),
    Status.UNDEFINED: ("A predicate is missing.", "Er ontbreekt een predicaat."),
    Status.ERROR: ("The query stops with an error.", "De query stopt met een fout."),
    Status.NO_END: ("The query does not end.", "De query eindigt niet."),
    Status.NO_END_AFTER_ANSWERS: (
        "The answers are right, but the query does not end when it is asked for more.",
        "De antwoorden kloppen, maar de query eindigt niet als je om meer vraagt.",
    ),
    Status.MEMORY_LIMIT: ("The query needs too much memory.", "De query vraagt te veel geheugen."),
    Status.OUTPUT_LIMIT: ("The query writes too much.", "De query schrijft te veel."),
    Status.BROKEN_RULE: (
        "The code breaks a rule of this exercise.",
        "De code overtreedt een regel van deze oefening.",
    ),
    # How a query ended
    "ending-budget": (
        "It used up its budget of inferences: it loops, or searches far more than is needed.",
        "Het budget aan inferenties is op: de query zit in een lus, of zoekt veel meer dan nodig.",
    ),
    "ending-answers": ("It keeps giving answers.", "Er blijven antwoorden komen."),
    "ending-recursion": (
        "The recursion went on until the stack was full.",
        "De recursie ging door tot de stack vol was.",
    ),
    "ending-time": ("It used up its processor time.", "De processortijd is op."),
    "ending-waiting": ("It sleeps, or waits for something.", "De query slaapt, of wacht op iets."),
    "ending-loading": (
        "Loading the file does not end.",
        "Het inladen van het bestand eindigt niet.",
    ),
    "ending-deadline": (
        "The time for grading ran out, after an earlier query that did not end.",
        "De tijd om te verbeteren is op, na een eerdere query die niet eindigde.",
    ),
    "ending-memory": ("It was stopped at the limit.", "Bij de limiet is de query gestopt."),
    "ending-output": (
        "It was stopped at the limit. Does it print inside a loop?",
        "Bij de limiet is de query gestopt. Drukt ze af in een lus?",
    ),
    "ending-halt": (
        "It calls halt, which ends Prolog before the query has answered.",
        "De query roept halt op, en dat sluit Prolog af voor er een antwoord is.",
    ),
    "ending-crash": ("Prolog stopped abruptly.", "Prolog is abrupt gestopt."),
    "ending-undefined": ("{0}/{1} is not defined.", "{0}/{1} is niet gedefinieerd."),
    "ending-error": ("Prolog says: {1}", "Prolog meldt: {1}"),
    "ending-thrown": ("Nothing catches the exception {1}.", "Niets vangt de exceptie {1} op."),
    # The parts of a message
    "wrong-answer": ("An answer is wrong.", "Een antwoord is fout."),
    "missing": ("Missing:", "Ontbreekt:"),
    "extra": ("Should not be an answer:", "Mag geen antwoord zijn:"),
    "rejected": ("This answer is not right:", "Dit antwoord is niet juist:"),
    "example": ("One right answer:", "Een van de juiste antwoorden:"),
    "repeated": ("Repeated:", "Herhaald:"),
    "should-hold": (
        "This is true, but your code says false.",
        "Dit is waar, maar je code zegt false.",
    ),
    "should-fail": (
        "This is false, but your code says true.",
        "Dit is onwaar, maar je code zegt true.",
    ),
    "more": ("and {count} more", "en nog {count}"),
    "order": (
        "Answer {number} should be\n  {expected}\nbut is\n  {got}",
        "Antwoord {number} moet zijn\n  {expected}\nmaar is\n  {got}",
    ),
    "row": (
        "The first difference is on line {number}:",
        "Het eerste verschil staat op regel {number}:",
    ),
    "word": ("The first difference is word {number}:", "Het eerste verschil is woord {number}:"),
    "expected-got": (
        "expected: {expected}\ngot:      {got}",
        "verwacht: {expected}\ngekregen: {got}",
    ),
    "nothing": ("(nothing)", "(niets)"),
    "expected-output": ("Expected output:", "Verwachte uitvoer:"),
    "your-output": ("Your output:", "Jouw uitvoer:"),
    "rule-exact": ("Every character counts.", "Elk teken telt."),
    "rule-lines": (
        "Spaces at the end of a line do not count, nor do empty lines before and after.",
        "Spaties op het einde van een regel tellen niet mee, lege regels ervoor en erna evenmin.",
    ),
    "rule-words": (
        "The amount of white space does not count.",
        "De hoeveelheid witruimte telt niet.",
    ),
    "hidden": ("This test is hidden.", "Deze test is verborgen."),
    "rules": ("rules", "regels"),
    "void": (
        "This passes, but earns no points while a rule is broken.",
        "Dit slaagt, maar levert geen punten op zolang een regel overtreden is.",
    ),
    "line": ("line {line}", "regel {line}"),
    "line-of": ("line {line} of {file}", "regel {line} van {file}"),
    "accepted": ("Accepted", "Aanvaard"),
    "not-accepted": ("Not accepted", "Niet aanvaard"),
    "points": ("{score} of {max_score} points", "{score} van {max_score} punten"),
    "notes": ("Notes", "Opmerkingen"),
    "as-above": ("As above.", "Zoals hierboven."),
    "not-isolated": (
        "The code ran without isolation.",
        "De code is zonder afscherming uitgevoerd.",
    ),
    # plunit tests
    "unit-failed": (
        "The goal should succeed, but it fails.",
        "Het doel moet slagen, maar het faalt.",
    ),
    "unit-succeeded": (
        "The goal should fail, but it succeeds.",
        "Het doel moet falen, maar het slaagt.",
    ),
    "unit-no-error": ("The goal should raise an error.", "Het doel moet een fout opwerpen."),
    "unit-wrong-error": ("The goal raises another error.", "Het doel werpt een andere fout op."),
    "unit-answer": ("The answer is wrong.", "Het antwoord is fout."),
    "unit-answers": ("The list of answers is wrong.", "De lijst van antwoorden is fout."),
    "unit-assertion": ("This does not hold: {0}", "Dit geldt niet: {0}"),
    "unit-setup": ("The test could not be set up.", "De test kon niet worden voorbereid."),
    "unit-reported": ("plunit reports a failure.", "plunit meldt een mislukking."),
    "unit-dropped": ("The test did not run.", "De test is niet uitgevoerd."),
    "unit-instance": ("In the case {0}", "In het geval {0}"),
    "unit-condition": (
        "Its condition does not hold, or it has no cases.",
        "De voorwaarde geldt niet, of er zijn geen gevallen.",
    ),
    # Hints
    "hint": ("Hint: {text}", "Tip: {text}"),
    "hint-cut": (
        "The cut in the clause on {place} loses answers. Without it, the missing ones appear.",
        "De cut in de clause op {place} gooit antwoorden weg. Zonder die cut komen ze terug.",
    ),
    "hint-is": (
        "The clause on {place} uses = where it needs is/2. X = 1+2 builds the term 1+2, "
        "and X is 1+2 computes 3.",
        "De clause op {place} gebruikt = waar is/2 hoort. X = 1+2 bouwt de term 1+2, "
        "en X is 1+2 berekent 3.",
    ),
    "hint-unevaluated": (
        "An answer holds a sum that was never computed. Prolog computes only with is.",
        "Een antwoord bevat een som die nooit is uitgerekend. Prolog rekent alleen met is.",
    ),
    "hint-steadfast": (
        "Your code accepts this last argument, yet never gives it as an answer. Often a clause "
        "with a cut fails to match, and a later one takes over. Bind the output after the cut.",
        "Je code aanvaardt dit laatste argument, maar geeft het nooit als antwoord. Vaak past een "
        "clause met een cut niet, en neemt een latere het over. Bind de uitvoer pas na de cut.",
    ),
    "hint-misspelt": (
        "On {place} you define {found}, but {wanted} is called. Check the spelling.",
        "Op {place} definieer je {found}, maar {wanted} wordt opgeroepen. Kijk de spelling na.",
    ),
    "hint-arity": (
        "On {place} you define {found}, but {wanted} is called. Count the arguments.",
        "Op {place} definieer je {found}, maar {wanted} wordt opgeroepen. Tel de argumenten.",
    ),
    "hint-recurses": (
        "{predicate} keeps calling itself through the clause on {place}. Does each call get "
        "nearer to a base case?",
        "{predicate} blijft zichzelf oproepen via de clause op {place}. Komt elke oproep dichter "
        "bij een basisgeval?",
    ),
    "hint-busy": (
        "The search goes on and on inside {predicate}, in the clause on {place}.",
        "Het zoeken blijft doorgaan binnen {predicate}, in de clause op {place}.",
    ),
    "hint-raises": (
        "The error arises in {predicate}, in the clause on {place}.",
        "De fout ontstaat in {predicate}, in de clause op {place}.",
    ),
    "hint-syntax": (
        "Mend the syntax error on {place} first: the code there was not loaded. {note}",
        "Herstel eerst de syntaxfout op {place}: de code daar is niet ingeladen. {note}",
    ),
    "hint-library": ("{note} It is loaded on {place}.", "{note} Die wordt ingeladen op {place}."),
    "hint-full-stop": (
        "The full stop on {place} ends the clause, so the next line is read as a fact. "
        "Did you mean a comma?",
        "Het punt op {place} sluit de clause af, dus de volgende regel wordt als feit gelezen. "
        "Bedoel je een komma?",
    ),
    "hint-singleton": (
        "The clause on {place} has a variable that occurs only once. It may be a typing error.",
        "De clause op {place} heeft een variabele die maar één keer voorkomt. Een tikfout?",
    ),
    "hint-instantiation_error": (
        "A variable has no value yet where it is needed. Look at the order of your goals.",
        "Een variabele heeft nog geen waarde waar die nodig is. Bekijk de volgorde van je doelen.",
    ),
    "hint-evaluable": (
        "Something that is no number is used in arithmetic. Variables start with a capital.",
        "Er wordt gerekend met iets dat geen getal is. Variabelen beginnen met een hoofdletter.",
    ),
    # Notes
    "note-syntax": ("Syntax error: {0}.", "Syntaxfout: {0}."),
    "note-singleton": (
        "Singleton variables: {0}. Write _ for a variable that is meant to be unused.",
        "Variabelen die maar één keer voorkomen: {0}. Schrijf _ als dat de bedoeling is.",
    ),
    "note-no-clause": (
        "This is no clause, and was left out.",
        "Dit is geen clause, en is weggelaten.",
    ),
    "note-stray-goal": (
        "These goals stand outside a clause. Does the line before end in a full stop where a comma "
        "is meant, or is :- missing?",
        "Deze doelen staan buiten een clause. Eindigt de vorige regel op een punt in plaats van "
        "een komma, of ontbreekt :- ?",
    ),
    "note-built-in": (
        "{0} is built in, and SWI-Prolog does not let you redefine it. The built-in one is used.",
        "{0} is ingebouwd, en SWI-Prolog laat je dat niet herdefiniëren. Die versie telt.",
    ),
    "note-given": (
        "{0} is given. The teacher's version is used, and yours is left out.",
        "{0} is gegeven. De versie van de lesgever telt, en de jouwe is weggelaten.",
    ),
    "note-discontiguous": (
        "The clauses of {0} do not stand together.",
        "De clauses van {0} staan niet bij elkaar.",
    ),
    "note-module": (
        "The module header is not needed here, and was ignored.",
        "De module-declaratie is hier niet nodig, en is genegeerd.",
    ),
    "note-own-tests": ("Your own tests were not run.", "Je eigen tests zijn niet uitgevoerd."),
    "note-directive": (
        "This runs {0} whenever the file is loaded. Take it out, unless your code needs it.",
        "Dit voert {0} uit bij elk inladen van het bestand. Haal het weg, tenzij je code "
        "het nodig heeft.",
    ),
    "note-query": (
        "This query runs whenever the file is loaded. Take it out, unless your code needs it.",
        "Deze query loopt bij elk inladen van het bestand. Haal ze weg, tenzij je code "
        "ze nodig heeft.",
    ),
    "note-endless-directive": (
        "This directive does not come to a proper end, and was given up.",
        "Deze directive komt niet netjes tot een einde, en is opgegeven.",
    ),
    "note-debugger": (
        "A call of {0} was left in, and ignored.",
        "Een oproep van {0} is genegeerd.",
    ),
    "note-flag": ("The flag {0} was ignored.", "De flag {0} is genegeerd."),
    "note-missing-file": (
        "The file {0} is not here, so it was not loaded.",
        "Het bestand {0} is er niet, en is dus niet ingeladen.",
    ),
    "note-missing-library": (
        "This SWI-Prolog has no {0}.",
        "Deze SWI-Prolog heeft geen {0}.",
    ),
    "note-load-error": ("While loading: {0}", "Tijdens het inladen: {0}"),
    "note-unused": (
        "{file} was not needed, and not loaded.",
        "{file} was niet nodig, en is niet ingeladen.",
    ),
    "note-prints": (
        "Your code prints while it runs. That was ignored.",
        "Je code drukt af terwijl ze loopt. Dat is genegeerd.",
    ),
    "note-duplicates": (
        "An answer comes more than once, for instance to {query}. That costs no points.",
        "Een antwoord komt meer dan eens voor, bijvoorbeeld bij {query}. Dat kost geen punten.",
    ),
    "note-choice-point": (
        "The test {name} leaves a choice point. That costs no points.",
        "De test {name} laat een keuzepunt achter. Dat kost geen punten.",
    ),
    "note-library": (
        "The test {name} calls none of your predicates, only those of Prolog's libraries.",
        "De test {name} roept geen enkel predicaat van jou op, alleen die uit de bibliotheken.",
    ),
    "note-cut": ("The cut (!) is not allowed.", "De cut (!) is niet toegelaten."),
    "note-banned": ("{0} is not allowed.", "{0} is niet toegelaten."),
    "note-required": ("The solution must use {0}.", "De oplossing moet {0} gebruiken."),
    "note-unknown": (
        "{0} is called, but not defined.",
        "{0} wordt opgeroepen, maar is niet gedefinieerd.",
    ),
    "note-arrow": (
        "A rule is written with :- and a grammar rule with -->, but this has ->.",
        "Een regel schrijf je met :- en een grammaticaregel met -->, maar hier staat ->.",
    ),
    "note-in-the-way": (
        "What this directive leaves behind makes a test fail, so it was left out.",
        "Wat deze directive achterlaat doet een test falen, dus is ze weggelaten.",
    ),
    "note-adds-to-given": (
        "{0} is given, so this clause would be left out. Declare it multifile in the given code.",
        "{0} is gegeven, dus deze clause valt weg. Maak het multifile in de gegeven code.",
    ),
    # The causes of syntax errors
    "syntax-comment": ("a comment starts with %", "commentaar begint met %"),
    "syntax-curly-quote": (
        "type straight quotes instead of curly ones",
        "typ rechte aanhalingstekens in plaats van gekrulde",
    ),
    "syntax-fence": ("the lines with ``` are no Prolog", "de regels met ``` zijn geen Prolog"),
    "syntax-at-least": ("write >= instead of =>", "schrijf >= in plaats van =>"),
    "syntax-at-most": ("write =< instead of <=", "schrijf =< in plaats van <="),
    "syntax-not-equal": (
        "'not equal' is \\= for terms, and =\\= for numbers",
        "'niet gelijk' is \\= voor termen, en =\\= voor getallen",
    ),
    "syntax-capital": (
        "a name before a bracket starts with a small letter. To call a variable, use call/N",
        "een naam voor een haakje krijgt een kleine letter. Roep een variabele op met call/N",
    ),
    "syntax-space": (
        "no space may stand between a name and its opening bracket",
        "tussen een naam en het openingshaakje mag geen spatie staan",
    ),
    "syntax-constraint": (
        "constraints such as #= need this line first: :- use_module(library(clpfd))",
        "constraints zoals #= vragen eerst deze regel: :- use_module(library(clpfd))",
    ),
    "syntax-operator_expected": (
        "an operator is expected. Is a comma or a full stop missing just before this?",
        "er wordt een operator verwacht. Ontbreekt er vlak hiervoor een komma of een punt?",
    ),
    "syntax-operator_clash": (
        "the priorities of two operators clash. Is a full stop or a pair of brackets missing?",
        "de prioriteiten van twee operatoren botsen. Ontbreekt er een punt of een paar haakjes?",
    ),
    "syntax-operator_balance": (
        "an operator lacks an operand. Is there a comma too many?",
        "een operator mist een operand. Staat er een komma te veel?",
    ),
    "syntax-cannot_start_term": (
        "a term cannot start here. Do the brackets match?",
        "hier kan geen term beginnen. Kloppen de haakjes?",
    ),
    "syntax-end_of_clause": (
        "the clause ends too soon. Is a bracket open, or a comma just before the full stop?",
        "de clause eindigt te vroeg. Staat er een haakje open, of een komma voor het punt?",
    ),
    "syntax-end_of_file": (
        "the file ends inside a clause. Is the last full stop missing?",
        "het bestand eindigt midden in een clause. Ontbreekt het laatste punt?",
    ),
    "syntax-end_of_file_in_quoted": (
        "a quote is never closed",
        "een aanhalingsteken wordt nooit gesloten",
    ),
    "syntax-end_of_file_in_block_comment": (
        "a /* comment is never closed",
        "een /* commentaar wordt nooit gesloten",
    ),
}


def say(key: str, language: Language, *details: str, **values: object) -> str:
    return WORDS[key][LANGUAGES.index(language)].format(*map(_short, details), **values)


def ending_text(ending: str, details: Sequence[str], language: Language) -> str:
    thrown = ending == "error" and details[0] == "thrown"
    return say("ending-thrown" if thrown else f"ending-{ending}", language, *details)


def note_text(kind: str, details: Sequence[str], language: Language) -> str:
    if kind == "syntax":
        key = f"syntax-{details[0]}"
        cause = say(key, language) if key in WORDS else details[0].replace("_", " ")
        return say("note-syntax", language, cause).replace("?.", "?")
    return say(f"note-{kind}", language, *details)


def _short(detail: str) -> str:
    text = re.sub(_INTERNALS, "", " ".join(detail[: 10 * _WIDEST_DETAIL].split()))
    return printable(text if len(text) <= _WIDEST_DETAIL else f"{text[:_WIDEST_DETAIL]} ...")
