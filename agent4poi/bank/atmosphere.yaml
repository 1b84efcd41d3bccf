# Mood, price and quality. docs/bank.md explains the fields.
affordances:
  quiet:
    label: quiet
    question: Is it quiet?
    without: Is it a place where noise is welcome?
    statement: the place is quiet
    opposite: the place is noisy
    examples: Calm and quiet so you can hear each other, A peaceful place to read
    counterexamples: So loud that we had to shout, Constant noise and drilling
    words: >-
      quiet, calm, peaceful, tranquil, silent, serene, hushed, quieter, quietly, dead silent, dead quiet, restful, placid, noiseless,
      soundless, silently, peacefully, calmly, meditative, contemplative, stillness, tranquility, serenity, hush, sedate, monastic
    signs: >-
      relaxing, silence, undisturbed, conversation, library, reading room, readers, reading, studying, study, napping, whisper,
      whispering, sleepy, unhurried, zen, sanctuary, solitary, deserted, nearly empty, soothing, subdued, talking
    against: >-
      loud, noisy, noise, deafening, shout, yell, blaring, blasting, racket, din, drilling, construction, jackhammer, hammering, banging,
      rowdy, hear, scream, roar, builders, renovation, earplugs, machinery, building site, roadworks,
      shouting, yelling, screaming, screech, screeching, shrieking, clatter, clattering, clanging, pounding, thumping, thudding,
      booming, rumbling, roaring, rattling, whine, cacophony, commotion, ear-splitting, drowned out, headache, drill, hammer, sawing,
      sanding, grinding, digger, bulldozer, compressor, generator, demolition, demolishing,
      remodeling, remodelling, renovating, refurbishment, building work, road work, sirens, honking
    yes_if: {Noise level: quiet}
    no_if: {Noise level: "loud, very loud"}
    unlikely_if: {Noise level: average}
    likely: library, tea room, bookstore, garden
    unlikely: sports bar, dance club, karaoke, music venue, dive bar, bowling, arcade, brewery, pub
    suits: solo, colleagues
    topic: noise
  lively:
    label: lively
    question: Is it lively?
    without: Is it low-key?
    statement: the place is lively and fun
    opposite: the place is quiet
    examples: Fun lively atmosphere with a great crowd, Loud and buzzing on a Friday night
    counterexamples: Quiet and empty
    words: lively, loud, noisy, buzzing, buzzy, energetic, vibrant, bustling, rowdy, boisterous, hopping, upbeat, raucous
    signs: fun, energy, festive, crowd, party
    against: quiet, dead, empty, sleepy
    unless: >-
      bar hopping, cafe hopping, dimly lit, candle lit, well lit, softly lit, low lit, bouncing between, bouncing around
    yes_if: {Noise level: "loud, very loud"}
    no_if: {Noise level: quiet}
    likely: sports bar, dance club, karaoke, music venue, brewery, pub, nightlife
    unlikely: library, tea room
    instead: quiet
    suits: friends evening, friends late night
    topic: noise
  moderate_noise:
    label: moderate noise
    question: Is the noise moderate, neither hushed nor loud?
    without: Is it either hushed or loud?
    statement: the noise level is moderate
    opposite: the place is very loud
    examples: A pleasant hum but you can still talk
    words: moderate noise, average noise, medium noise, normal noise, normal volume, moderate volume, medium volume, moderately loud
    against: loud, deafening
    yes_if: {Noise level: "average, moderate"}
    no_if: {Noise level: "quiet, loud, very loud"}
    topic: noise
    between: quiet, lively
  romantic:
    label: romantic
    question: Is it romantic, good for a date?
    without: Is it free of date-night airs?
    statement: the place is romantic
    opposite: the place is casual and not romantic
    examples: Romantic candlelit dinner for date night, Elegant and intimate for our anniversary
    counterexamples: Quick cheap food at the counter, Loud sports bar
    words: romantic, romance, date, date night, anniversary, candlelit, candlelight, valentine, honeymoon
    signs: intimate, candle, elegant, classy, ambiance, ambience, cozy, wine
    unless: up to date, out of date, to date, date shake, bacon wrapped date, play date
    listed: {Ambience: "romantic, intimate"}
    flags: Romantic
    likely_if: {Ambience: "classy, upscale"}
    likely: wine bar, french, fine dining, cocktail bar, italian, steakhouse, tapas, lounge
    unlikely: fast food, sports bar, food truck, deli, sandwich, burger, diner, dive bar, taco, juice, chicken wings, grocery, pizza, coffee
    suits: partner
    goes_with: quiet, wine, great_food, reservations
    topic: mood
  cozy:
    label: cozy
    question: Is it cozy?
    without: Is it big and open?
    statement: the place is cozy
    opposite: the place feels cold and sterile
    examples: Small warm and cozy with comfy seats
    words: cozy, cosy, snug, intimate, homey, homely, comfy
    signs: warm, charming, quaint, couch, fireplace
    listed: {Ambience: "intimate, cozy"}
    topic: mood
  casual:
    label: casual
    question: Is it casual and relaxed?
    without: Is it formal?
    statement: the place is casual and relaxed
    opposite: the place is formal
    examples: Laid back and casual with a chill vibe
    counterexamples: Formal with a dress code
    words: casual, relaxed, laid back, chill, informal, low-key, unpretentious, easygoing, easy-going, relaxing, mellow
    against: formal, stuffy, dress code, pretentious
    yes_if: {Ambience: casual}
    no_if: {Dress code: formal}
    likely_if: {Dress code: casual}
    unlikely_if: {Dress code: dressy, Ambience: upscale}
    unlikely: fine dining
    suits: friends, family
    topic: mood
  casual_dress:
    label: no dress code
    question: Can you dress casually?
    without: Do people dress up?
    statement: you can dress casually
    opposite: the place has a dress code
    words: casual dress code, casual dress, casual attire, jeans, t-shirt, flip flops, sneakers, shorts, hoodie, sweatpants
    against: dress code, jacket, dress up
    yes_if: {Dress code: casual}
    no_if: {Dress code: "dressy, formal"}
  upscale:
    label: upscale
    question: Is it upscale?
    without: Is it unfussy rather than upscale?
    statement: the place is upscale and elegant
    opposite: the place is cheap and basic
    examples: Elegant fine dining with impeccable service
    counterexamples: A no frills hole in the wall
    words: upscale, fancy, elegant, fine dining, high-end, posh, luxury, luxurious, swanky, upmarket, ritzy, formal, lavish, swish
    signs: tasting menu, sommelier, white tablecloth, classy, michelin
    against: hole in the wall, no frills, dive, cheap
    yes_if: {Ambience: upscale, Price: $$$$}
    likely_if: {Price: $$$, Dress code: "dressy, formal"}
    unlikely_if: {Price: "$, $$"}
    categories: fine dining
    unlikely: fast food, food truck, dive bar, deli, diner
    goes_with: great_food, service, wine, reservations
    topic: mood
    unless: i fancy, we fancy, you fancy, fancy a, fancy some, grand piano, grand canyon
  classy:
    label: classy
    question: Is it classy?
    without: Is it down to earth rather than classy?
    statement: the place is classy
    opposite: the place is shabby
    examples: Classy and sophisticated with beautiful decor
    words: classy, sophisticated, refined, tasteful, polished
    signs: elegant
    listed: {Ambience: "classy, upscale"}
    likely: wine bar, fine dining, cocktail bar, french
    unlikely: fast food, dive bar, food truck
    topic: mood
  trendy:
    label: trendy
    question: Is it trendy?
    without: Is it untouched by trends?
    statement: the place is trendy
    opposite: the place is old-fashioned
    examples: Trendy and stylish with a modern look
    words: trendy, stylish, fashionable, instagram, instagrammable, instagrammy, insta, chic, hip, photogenic
    signs: modern, aesthetic
    listed: {Ambience: trendy}
    topic: mood
  hipster:
    label: hipster
    question: Does it have a hipster feel?
    without: Is it free of hipster airs?
    statement: the place has a hipster vibe
    words: hipster, indie, artsy, bohemian, alternative, quirky, offbeat, funky
    listed: {Ambience: hipster}
    topic: mood
  divey:
    label: divey
    question: Is it a dive?
    without: Is it smarter than a dive?
    statement: the place is a dive
    opposite: the place is upscale
    words: dive, divey, dive bar, hole in the wall, grungy, gritty, scruffy, no frills, dingy, grimy, seedy, shabby, grubby
    unless: scuba dive
    listed: {Ambience: divey}
    categories: dive bar
    topic: mood
  touristy:
    label: popular with tourists
    question: Is it popular with tourists?
    without: Is it a locals' place rather than a tourist spot?
    statement: the place is touristy
    opposite: the place is a local favorite
    examples: Full of tourists
    counterexamples: A hidden gem where the locals go
    words: touristy, tourist, tourist trap, sightseer
    against: locals, hidden gem, local
    listed: {Ambience: touristy}
    unless: tourist attraction, tourist sight
  independent:
    label: independent
    question: Is it independent rather than a chain?
    without: Is it part of a chain?
    statement: the place is locally owned
    opposite: the place is a chain
    words: independent, locally owned, family owned, family run, mom and pop
    against: chain, franchise
    unless: chain up, chain it, chain my
  atmosphere:
    graded: true
    label: a good atmosphere
    question: Does it have a good atmosphere?
    statement: the place has a nice atmosphere
    opposite: the place has a bad atmosphere
    examples: Great atmosphere and a beautiful setting
    counterexamples: Dreary and run down
    words: good atmosphere, nice atmosphere, great atmosphere, good ambiance, good ambience, nice ambiance, great ambiance, good vibes, delightful, charming
    signs: atmosphere, ambiance, ambience, vibe, decor, beautiful, lovely, setting
    against: dreary, depressing, dirty, run down
    suits: any
    topic: mood
  clean:
    graded: true
    label: clean
    question: Is it clean?
    statement: the place is clean
    opposite: the place is dirty
    words: clean, spotless, hygienic, tidy
    against: dirty, filthy, gross, sticky, smelly
  cheap:
    graded: true
    label: cheap
    question: Is it cheap?
    without: Is it a step up from cheap?
    statement: the place is cheap
    opposite: the place is expensive
    examples: Cheap eats at great prices, Big portions for a few dollars
    counterexamples: Expensive and overpriced, Fine dining with wine and cocktails
    words: cheap, inexpensive, affordable, budget, low-cost, bargain, low price, cheaper, cheapest, economical, cheaply, budget-friendly
    signs: price, priced, value, bucks, dollar, reasonable
    against: expensive, pricey, overpriced, pricy, steep, costly
    yes_if: {Price: "$, free, cheap"}
    no_if: {Price: "$$$, $$$$, expensive"}
    unlikely_if: {Price: $$}
    likely: fast food, food truck, taco, deli, sandwich, donut, bagel, coffee, food stand, hot dog, mexican, burger, dive bar
    unlikely: fine dining, steakhouse, french, wine bar, cocktail bar, seafood, sushi, lounge, italian, =American (New), tapas
    topic: price
  mid_priced:
    graded: true
    label: mid-priced
    question: Is it mid-priced?
    without: Is it either cheap or expensive?
    statement: the prices are moderate
    opposite: the place is very expensive
    examples: Moderate and reasonable prices
    words: mid-priced, mid-range, midrange, moderately priced, moderate price, medium price, average price, mid price, middling price
    against: expensive, overpriced
    yes_if: {Price: "$$, moderate"}
    no_if: {Price: "$, $$$, $$$$"}
    topic: price
    between: cheap, upscale
  value:
    graded: true
    label: good value
    question: Is it good value?
    statement: the place is good value for money
    opposite: the place is overpriced
    examples: Great value and worth every penny
    counterexamples: Overpriced for what you get
    words: good value, great value, value for money, good price, fair price, reasonable price, reasonably priced, bang for the buck, bang for my buck
    signs: worth, deal, price, value, reasonable
    against: overpriced, rip off, pricey, expensive
    suits: any
    topic: price
  great_food:
    graded: true
    label: good food
    question: Is the food good?
    statement: the food is good
    opposite: the food is bad
    examples: The food was delicious
    counterexamples: The food was bland and terrible
    words: good food, great food, delicious food, tasty food, excellent food, amazing food, quality food, decent meal, good meal, best food, delicious
    signs: tasty, yummy, yum, amazing, excellent, superb, fantastic, wonderful, perfect, perfectly, best, flavorful, tender, fresh, outstanding
    against: bland, terrible, awful, mediocre, worst, gross, disgusting
    suits: any, midday, evening
    scene: dining
  big_portions:
    label: big portions
    question: Are the portions big?
    statement: the portions are big
    opposite: the portions are small
    examples: Huge portions that fill you up
    words: big portions, large portions, generous portions, huge portions, big meal, hearty, filling, all you can eat
    signs: portion
    against: small portions, tiny portions, skimpy
    categories: buffet
    scene: dining
  service:
    graded: true
    label: good service
    question: Is the service friendly?
    statement: the staff are friendly
    opposite: the service is bad
    examples: Friendly and attentive staff
    counterexamples: Rude staff and terrible service
    words: good service, great service, excellent service, friendly service, friendly staff, attentive, nice staff, welcoming, helpful staff
    signs: service, staff, friendly
    against: rude, ignored, slow, terrible, worst
    suits: any
    topic: service
  quick:
    label: quick service
    question: Is the service quick?
    without: Is it a place to take your time?
    statement: the service is fast
    opposite: the service is slow
    examples: Fast service so we were in and out
    counterexamples: Very slow service and a long wait for food
    words: quick, quickly, speedy, fast service, fast, prompt
    against: slow, forever, waited
    unless: fast food, fast wifi, fast wi-fi, fast internet, fast connection
    likely: fast food, food truck, deli
    suits: weekday midday
    topic: service
    scene: dining
    stay_minutes: 20
  worth_visiting:
    graded: true
    label: worth the visit
    question: Is it well worth a visit?
    statement: the place is worth visiting
    opposite: the place is disappointing
    examples: A must see and one of the best in town
    counterexamples: Not worth it so skip it
    words: must see, must visit, highly rated, top rated, well reviewed, famous, iconic
    signs: best, favorite, recommend, worth, popular, excellent
    against: disappointing, skip, avoid, overrated
    suits: any
