"""English words by the part that they play in a request, whatever it is for."""

from agent4poi.text import words
from agent4poi.text.words import word_set

DETERMINERS = word_set("a an the my our your their his her its some any")
SUBJECTS = word_set("i we he she they you it im ive id ill weve wed theyre theyll theyve hes shes")
NEGATORS = words.NEGATORS | word_set(
    """avoid avoiding hate hates dislike skip skips skipping except bans ban banned forbids minus
    prohibits unable allergic sans anti excluding barely hardly"""
)
INABILITY = word_set("can't cannot couldn't won't never")
PLACES = word_set("somewhere someplace anywhere place spot joint venue establishment hangout where")
WANTING = PLACES | word_set(
    """need needs needed want wants wanted looking look find seeking seek searching hunting chasing
    craving crave fancy after must should prefer rather like love please recommend suggest show give
    either ideally preferably which know require has gotta wanna"""
)
WISHES = word_set(
    "ideally preferably prefer rather bonus maybe perhaps hopefully possible optional"
)
INDIFFERENCE = word_set("mind care matter fussed bothered whatever")
# What follows one of these gives a reason rather than a need.
REASONS = word_set("so because since cause coz if")
# These end a phrase, and with it the reach of a negation.
LINKS = word_set("with without where that which who for while when near by at from")
MODALS = word_set("to will would ll should must might may do does did")

# These may come and go inside a phrase without changing it.
LOOSE = DETERMINERS | word_set(
    "me us him them stuff things own just really very right all actually"
)
# These count only as a part of a name: used records.
QUALIFIERS = word_set("new used")
SPEAKERS = word_set("i im we")
# "Dogs not allowed" is a refusal, though its "not" comes last.
RULINGS = word_set("allowed welcome permitted wanted needed please")
BANS = word_set("banned forbidden prohibited barred unwelcome")
# What follows one of these, past any fillers, is probably the thing that is wanted.
INTRODUCERS = WANTING | word_set(
    """with without no serve serves serving have has do does sell sells selling offer offers about
    for mention mentions mentioning try see get to makes"""
)
FILLERS = word_set("a good great best nice decent really very proper real excellent amazing tasty")
# So is what stands just before one of these.
HEADS = PLACES | word_set("food cuisine dishes cooking options menu night friendly class classes")

FUNCTION_WORDS = (
    DETERMINERS
    | SUBJECTS
    | NEGATORS
    | WANTING
    | WISHES
    | INDIFFERENCE
    | REASONS
    | LINKS
    | MODALS
    | word_set(
        """am is are was were be been being have had having done doing can could shall and or but
        as of in on into onto about over under up down out off around along through across than then
        me us him them myself ourselves mine ours theirs this these those there here what whom whose
        how why each every all both other another such own same too also just only even still yet
        very really quite pretty rather fairly super extremely totally truly definitely absolutely
        basically actually mostly especially completely seriously honestly probably always usually
        often sometimes already again ever much many more most less least few little lot lots
        plenty bit enough well else something anything everything someone anyone everyone somebody
        one ones kind sort type side way thing stuff yes yeah ok okay hi hello hey thanks thank oh
        lets let please plus top per via within inside during before till until now soon later
        youre youd itd itll thats theres whats"""
    )
)
GRADES = word_set(
    """good great nice best better decent fine perfect excellent amazing awesome lovely wonderful
    fantastic tasty delicious yummy solid proper real reliable favorite favourite cool fun bad
    average price prices priced cost quality popular"""
)
# These say that something is wanted, or praise it, but not what it is.
GENERIC = GRADES | word_set(
    """right suitable ideal serious total true normal regular new next whole go goes going
    gone went come comes coming get gets getting got take takes taking took bring brings bringing
    brought make makes making made serve serves serving served offer offers offering offered sell
    sells selling provide provides feature features featuring include includes allow allows allowed
    allowing accept accepts accepted welcome welcomes permitted available try trying tried grab
    grabbing enjoy enjoying visit visiting spend spending stay stays staying sit sitting seat
    seating seated keep keeps put puts use using used pay paying order ordering plan plans planning
    planned head heading meet hosting host throwing treat treating think thinking feel feels feeling
    say says said tell mention mentions mentioned review reviews see able supposed hoping hope
    manage manages handle known aimed related focused style friendly oriented based located situated
    open opens close nearby town city area neighborhood neighbourhood vibe vibes atmosphere ambiance
    ambience setting scene mood air option options choice selection variety range menu list cuisine
    food dish dishes fare cooking flavor flavors eats drink level
    service experience time day days night nights today weekend evening morning afternoon week hours
    hour moment while break stop trip outing search hunt idea suggestion recommendation people folks
    person guys crowd friend friends family mates buddies colleagues coworkers wife husband partner
    girlfriend boyfriend couple parents mom dad sister brother alone solo table tables space room
    lover fan addict session deal deals special specials father mother law uncle aunt cousin
    connoisseur enthusiast eater eaters past run runs cook cooks short customers reviewers
    downtown geared glass bottle eating access help works required necessary"""
)
