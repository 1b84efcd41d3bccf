"""English words that say nothing of a place, and so are not searched for."""

from agent4poi.text.words import NEGATORS, word_set

FUNCTION_WORDS = NEGATORS | word_set(
    """a an the my our your their his her its some any i we he she they you it im ive id ill weve
    wed theyre theyll theyve hes shes youre youd itd itll thats theres whats me us him them myself
    am is are was were be been being have has had having do does did done doing can could shall will
    would should must might may and or but as of in on into onto about over under up down out off
    around along through across than then with where that which who for while when near by at from
    to so because since if this these those there here what how why each every all both other
    another such own same too also just only even still yet very really quite pretty rather super
    totally truly absolutely actually especially always usually often again ever much many more
    most less least few little lot lots plenty bit enough well else something anything everything
    someone anyone everyone one ones kind sort type way thing stuff yes ok okay hi hey thanks lets
    let please plus top per within inside during before after until now either somewhere anywhere
    place spot joint venue establishment need needed want wanted looking look find seeking searching
    craving prefer like love recommend suggest show give know ideally preferably maybe perhaps"""
)
