# Meals and occasions. docs/bank.md explains the fields.
affordances:
  breakfast:
    label: breakfast
    question: Is it good for breakfast?
    without: Is it a place for later in the day than breakfast?
    statement: the place serves breakfast
    opposite: the place does not serve breakfast
    examples: Great breakfast with eggs and pancakes, My morning coffee and breakfast burrito
    counterexamples: Dinner and drinks in the evening
    words: breakfast, brekkie, breaky
    signs: eggs, pancake, omelet, omelette, benedict, waffle, french toast, bagel, morning, brunch, croissant, hash browns, scone
    listed: {Good for: breakfast}
    flags: Breakfast
    categories: breakfast
    likely: bagel, diner, bakery, cafe, coffee, donut, creperie, juice
    unlikely: =bar, sushi, pizza, steakhouse, thai, chinese, indian, japanese, nightlife, italian, seafood
    hours: 06:00-10:30
    suits: morning
    goes_with: coffee, great_food, service
    topic: meal
    scene: dining
    covers: restaurant
    earliest: 4
    stay_minutes: 45
  brunch:
    label: brunch
    question: Is it good for brunch?
    statement: the place serves brunch
    examples: Weekend brunch with mimosas and eggs benedict
    words: brunch
    signs: mimosa, benedict, bloody mary, breakfast
    listed: {Good for: brunch}
    categories: brunch
    hours: 09:30-13:30
    suits: weekend midday
    goes_with: coffee, great_food, outdoor_seating
    topic: meal
    scene: dining
    covers: restaurant
    earliest: 7
    stay_minutes: 60
  lunch:
    label: lunch
    question: Is it good for lunch?
    statement: the place serves lunch
    examples: Great lunch spot with good lunch specials
    words: lunch, lunchtime, luncheon
    signs: sandwich, salad
    listed: {Good for: lunch}
    likely: restaurant, sandwich, deli, food truck, salad, =eat
    hours: 11:30-14:00
    suits: midday
    goes_with: great_food, value
    topic: meal
    scene: dining
    covers: restaurant
    earliest: 8
    stay_minutes: 45
  dinner:
    label: dinner
    question: Is it good for dinner?
    statement: the place serves dinner
    examples: We had a wonderful dinner here
    words: dinner, supper, evening meal
    signs: entree, appetizer, meal
    listed: {Good for: dinner}
    categories: steakhouse, fine dining, tapas, sushi, trattoria, brasserie, gastropub
    likely: restaurant, steakhouse, =eat
    unlikely: coffee, bakery, juice, donut, bagel, ice cream
    hours: 18:00-21:00
    suits: evening
    goes_with: great_food, atmosphere, service
    topic: meal
    scene: dining
    covers: restaurant
    earliest: 14
    stay_minutes: 60
  late:
    label: open late
    question: Is it open late?
    without: Does it close early?
    statement: the place is open late at night
    opposite: the place closes early
    examples: Open late for a late night bite
    words: late night, open late, late, after hours, nightcap
    signs: midnight, 2am, 1am, 3am
    against: closes early
    listed: {Good for: late night}
    likely: nightlife, =bar, dance club
    hours: 23:15-23:30
    hours_settle: true
    suits: late night, friends evening
    topic: hours
    unless: late morning, late afternoon, late lunch, running late, late breakfast, too late, am late, my late
    earliest: 17
  early:
    label: open early
    question: Is it open early?
    without: Does it open later in the day?
    statement: the place opens early in the morning
    opposite: the place opens late
    words: open early, early
    hours: 07:00-07:15
    hours_settle: true
    topic: hours
    unless: early dinner, early evening, early afternoon, early lunch, close early, early bird
    earliest: 4
  celebration:
    label: good for a celebration
    question: Is it good for a celebration?
    without: Is it an everyday place?
    statement: the place is good for a birthday or celebration
    opposite: the place is wrong for a celebration
    examples: We celebrated a birthday here and had a great night, Perfect for a special occasion
    counterexamples: A quick bite at the counter
    words: birthday, bday, celebration, celebrate, celebrating, special occasion, graduation, festive, bachelorette, bachelor party, engagement
    signs: celebrated, anniversary, party, champagne
    likely_if: {Ambience: "classy, upscale, romantic, trendy", Price: "$$$, $$$$"}
    likely: fine dining, steakhouse, cocktail bar, karaoke, tapas, event spaces, wine bar
    unlikely: fast food, coffee, deli, food truck, juice, library, grocery, sandwich
    goes_with: groups, alcohol, lively, reservations
  work:
    label: good for working
    question: Is it good for working on a laptop?
    without: Is it free of laptops?
    statement: the place is good for working or studying
    opposite: laptops are not welcome
    examples: Great place to study or work on a laptop
    counterexamples: No laptops allowed
    words: laptop, study, studying, work, working, homework, remote work, coworking, cowork, revise, revision
    signs: outlet, wifi, wi-fi, students, thesis
    unless: >-
      after work, before work, work friends, from work, at work, work here, works for, good work, great work, would
      work, will work, that works, work colleagues, work team, work dinner, work lunch, work party, also works, works
      too, work of, works by, work by, the works, should work, could work, to work for, it works, might work, works
      fine, way to work, off work, work out, work event, work do, also work, either works
    is_kind: true
    categories: coworking, library
    likely: coffee, cafe, tea room
    unlikely: =bar, nightlife, fast food, steakhouse, sushi, food truck, food stand
    suits: solo weekday afternoon, solo weekday morning
    goes_with: wifi, outlets, quiet, coffee
    earliest: 7
    stay_minutes: 60
  reading:
    label: good for reading
    question: Is it a good place to sit and read?
    statement: the place is good for reading
    opposite: the place is noisy
    examples: A comfortable corner to sit with a book
    words: read, reading, with a book
    against: loud, noisy
    likely: library, cafe, tea room, bookstore, coffee, park
    goes_with: quiet, cozy, coffee
  conversation:
    label: good for talking
    question: Is it a good place to sit and talk?
    statement: the place is good for conversation
    opposite: the place is too loud to talk
    examples: A relaxed spot to catch up with friends and chat
    counterexamples: So loud that we had to shout
    words: conversation, chat, catch up, talk, hang out, chatting, talking
    against: loud, noisy, shout
    yes_if: {Noise level: quiet}
    no_if: {Noise level: very loud}
    likely_if: {Noise level: average}
    unlikely_if: {Noise level: loud}
    likely: cafe, wine bar, coffee, tea room, lounge
    unlikely: dance club, karaoke
    goes_with: casual, atmosphere
    topic: noise
    unless: talk about, talking about, talks about, we talking, talk of, hipster hangout, local hangout
  business:
    label: good for a business meeting
    question: Is it good for a business meeting?
    statement: the place is good for a business meeting
    opposite: the place is too loud to talk
    examples: Good for a business lunch with clients
    words: business, client, meeting, boss, interview, investor
    against: loud, noisy
    unless: >-
      in business, out of business, meeting friends, meeting a friend, meeting up, meeting my, small business, local
      business
    likely_if: {Ambience: "classy, upscale"}
    unlikely_if: {Noise level: "loud, very loud", Ambience: divey}
    likely: steakhouse, fine dining, hotel, wine bar
    unlikely: fast food, dive bar, food truck, dance club
    suits: colleagues
    goes_with: quiet, service, reservations
  solo:
    label: comfortable alone
    question: Is it comfortable to go alone?
    statement: the place is good for going alone
    opposite: the place is awkward alone
    examples: I came by myself and sat at the counter
    words: solo dining, solo diner, counter seating, bar seating
    signs: alone, solo, by myself, counter
    likely: coffee, cafe, ramen, library, museum, diner, bookstore
    suits: solo
  picnic:
    label: a picnic
    question: Is it good for a picnic?
    statement: the place is good for a picnic
    words: picnic
    signs: lawn, grass
    likely: park, beach, garden
    scene: outing
  walk:
    label: a walk
    question: Is it good for a walk?
    statement: the place is good for a walk
    examples: Beautiful trails and paths for a walk
    words: hike, hiking, trail, stroll, a walk, go walking, jog, jogging, ramble, nature walk
    signs: walk, walking, path
    categories: hiking, trail
    likely: park, beach, garden
    unlikely: restaurant, =eat, =drink, =sleep, =bar
    goes_with: view, uncrowded, free_entry
    scene: outing
    unless: >-
      short walk, minute walk, walk from, walk away, walk in, walk into, a walk to, walk of, tourist trail, stroll in
    earliest: 7
  rainy_day:
    label: good on a rainy day
    question: Is it good on a rainy day?
    statement: the place is an indoor activity
    opposite: the place is outdoors
    examples: Indoor exhibits that are perfect for a rainy day
    words: rainy day, raining, rainy
    signs: indoor, exhibit
    categories: museum, cinema, aquarium, bowling, library, gallery, arcade
    unlikely: park, beach, hiking, playground
    scene: outing
