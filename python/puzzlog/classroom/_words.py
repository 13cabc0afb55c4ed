"""The words on the pages, in English and Dutch."""

from puzzlog.grading._report import LANGUAGES, Language, Status

_WORDS = {
    "accepted": ("Accepted", "Aanvaard"),
    "by_hand": ("Without a grade", "Zonder cijfer"),
    "check": ("To check", "Na te kijken"),
    "code": ("Your code", "Je code"),
    "counterexample": ("Counterexample", "Tegenvoorbeeld"),
    "cut": ("... and {} more lines", "... en nog {} regels"),
    "failed_tests": ("Fails", "Faalt op"),
    "grader-fault": ("Fault of the grader", "Fout van de verbeteraar"),
    "groups": ("Kinds of mistake", "Soorten fouten"),
    "hidden": ("hidden", "verborgen"),
    "hinted": ("the hint for {} of them", "de tip voor {} van hen"),
    "id": ("Id", "Id"),
    "late": ("late", "te laat"),
    "line": ("line", "regel"),
    "mean": ("Mean score", "Gemiddelde score"),
    "median": ("Median", "Mediaan"),
    "mistake": ("Mistake", "Fout"),
    "mistakes": ("The class by mistake", "De klas per fout"),
    "mistakes_are": (
        "The submissions in a group fail the same tests in the same way.",
        "De inzendingen in een groep falen op dezelfde manier op dezelfde tests.",
    ),
    "more_pairs": ("Further pairs", "Overige paren"),
    "needs-person": ("Needs a person", "Met de hand na te kijken"),
    "no_mistakes": ("No graded submission fails a test.", "Geen verbeterde inzending faalt."),
    "no_pairs": ("No pairs were found.", "Er zijn geen paren gevonden."),
    "not_accepted": ("Not accepted", "Niet aanvaard"),
    "not_graded": (
        "Your submission was not graded automatically. Your teacher will look at it.",
        "Je inzending is niet automatisch verbeterd. Je docent bekijkt ze.",
    ),
    "notes": ("Notes", "Opmerkingen"),
    "of": ("of", "van"),
    "pairs": ("Similar pairs", "Gelijkende paren"),
    "pass_rates": ("Pass rate per test", "Slaagpercentage per test"),
    "remarks": ("Remarks", "Opmerkingen"),
    "result": ("Result", "Resultaat"),
    "sample": ("Sample", "Voorbeeld"),
    "score": ("Score", "Score"),
    "scores": ("Scores", "Scores"),
    "search": ("Search", "Zoeken"),
    "similar": ("Similar code", "Gelijkende code"),
    "similar_is": (
        "The marked clauses match, apart from names, order and comments. Given code and clauses "
        "that much of the class has do not count. A match is no proof, and changes no grade.",
        "De gemarkeerde clausules zijn gelijk, op namen, volgorde en commentaar na. Gegeven code "
        "en clausules die een groot deel van de klas heeft, tellen niet mee. Een overeenkomst is "
        "geen bewijs en verandert geen cijfer.",
    ),
    "student": ("Student", "Student"),
    "students": ("Students", "Studenten"),
    "submissions": ("Submissions", "Inzendingen"),
    "tests": ("Tests", "Tests"),
    Status.PASSED: ("Passed", "Geslaagd"),
    Status.SKIPPED: ("Skipped", "Overgeslagen"),
    Status.MISSING: ("Missing answers", "Ontbrekende antwoorden"),
    Status.EXTRA: ("Extra answers", "Te veel antwoorden"),
    Status.WRONG: ("Wrong answers", "Foute antwoorden"),
    Status.UNBOUND: ("Answers left unbound", "Ongebonden antwoorden"),
    Status.ORDER: ("Wrong order", "Verkeerde volgorde"),
    Status.DUPLICATES: ("Duplicate answers", "Dubbele antwoorden"),
    Status.CHOICE_POINT: ("Leaves a choice point", "Laat een keuzepunt achter"),
    Status.OUTPUT: ("Wrong output", "Foute uitvoer"),
    Status.FAILED: ("Failed", "Gefaald"),
    Status.UNDEFINED: ("Undefined predicate", "Ongedefinieerd predicaat"),
    Status.ERROR: ("Error", "Foutmelding"),
    Status.NO_END: ("Does not end", "Eindigt niet"),
    Status.NO_END_AFTER_ANSWERS: (
        "Does not end after the right answers",
        "Eindigt niet na de juiste antwoorden",
    ),
    Status.MEMORY_LIMIT: ("Out of memory", "Te veel geheugen"),
    Status.OUTPUT_LIMIT: ("Too much output", "Te veel uitvoer"),
    Status.BROKEN_RULE: ("Breaks a rule", "Overtreedt een regel"),
}


def words_in(lang: Language) -> dict[str, str]:
    return {key: texts[LANGUAGES.index(lang)] for key, texts in _WORDS.items()}
