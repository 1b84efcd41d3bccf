"""Follow-ups, and why a venue is missing."""

from agent4poi import Agent4POI

with Agent4POI.demo() as agent:
    answer = agent.recommend("romantic dinner", when="Friday 19:30", top=3)
    print("romantic dinner:", [result.venue.name for result in answer.results])
    for text in ("cheaper", "not that one", "with outdoor seating"):
        answer = agent.recommend(text, after=answer)
        print(f"{text}:", [result.venue.name for result in answer.results])
    print(agent.why_not("The Reading Room", answer).explanation)
