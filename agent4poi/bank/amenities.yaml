# Facilities, services and house rules. docs/bank.md explains the fields.
affordances:
  wifi:
    label: Wi-Fi
    question: Does it have Wi-Fi?
    statement: the place has Wi-Fi
    opposite: the place has no Wi-Fi
    examples: Free wifi and a fast connection, Good place to get online with a laptop
    counterexamples: There is no wifi here
    words: wifi, wi-fi, internet, wlan, hotspot
    signs: wireless, connection, password, laptop, online
    yes_if: {Wi-Fi: "yes, free, paid", Free Wi-Fi: "yes", Internet: "yes, free, paid, wlan"}
    no_if: {Wi-Fi: "no, none", Internet: "no, none"}
    likely: coffee, cafe, library, hotel, coworking, tea room, sports bar
    unlikely: food truck, food stand, park, beach, street vendor
    asks: >-
      get online, go online, be online, stay connected, a good connection, wireless, a network to join, a video call,
      zoom call, check my email, upload files, save my mobile data, log on, hook up my laptop to their network,
      streaming, the web, getting online, get connected, hop online, log in, get on the net, the net, connectivity, surf
      the web, a connection, their network, a network, my data, free internet, free wifi, free wi-fi, internet is free,
      wifi is free, online for free, internet costs nothing, online without paying, online, get my
      laptop connected, connect my laptop
    avoids: >-
      digital detox, unplug, disconnect, offline, off the grid, no signal, away from my phone, unplugging, unplugged,
      disconnecting, phone-free, off my phone
  outlets:
    label: power outlets
    question: Are there power outlets for guests?
    statement: the place has power outlets
    examples: Plenty of outlets to plug in a laptop
    words: outlet, power outlet, socket, plug, power point, plug socket
    signs: charge, charging, power strip, usb
    flags: Power outlets
    likely: library, coworking
    asks: >-
      charge my laptop, charge my phone, plug in, my battery is dying, somewhere to charge, charger, recharge, keep my
      laptop charged, top up my phone
  outdoor_seating:
    label: outdoor seating
    question: Does it have outdoor seating?
    without: Is the seating indoors only?
    statement: the place has outdoor seating
    opposite: the place has no outdoor seating
    examples: Sit outside on the patio, Lovely terrace with tables in the sun
    counterexamples: Indoor seating only
    words: >-
      outdoor seating, patio, terrace, outdoor, outdoors, outside, al fresco, alfresco, courtyard, deck, beer garden, open air,
      sidewalk table, sidewalk seating, outdoor table, outdoor space, outdoor dining, veranda, porch
    signs: sidewalk, garden, heater, umbrella, sunshine, fire pit, rooftop, balcony
    unless: >-
      line outside, wait outside, queue outside, outside food, outside of, standing outside, outside the door, waited
      outside, waiting outside, from the outside, on the outside, crispy outside
    flags: Outdoor seating, Patio
    categories: beer garden, rooftop
    asks: >-
      sit in the sun, fresh air, under the stars, under the sky, tables out front, tables out back, tables on the
      street, enjoy the weather, sit out, eat out in the open, out in the open, in the sunshine, pavement tables, tables
      on the pavement, garden seating, pub garden, outdoor area, out back, out front, soak up the
      sun
    avoids: >-
      indoor, indoors, inside, under a roof, four walls, out of the rain, out of the cold, under cover, undercover,
      fully enclosed, enclosed
  rooftop:
    label: a rooftop
    question: Does it have a rooftop?
    examples: Drinks on the rooftop terrace
    words: rooftop, roof terrace, roof deck, roof garden, roof top, on the roof
    categories: rooftop
    goes_with: view, cocktails
    asks: top floor terrace
  view:
    label: a view
    question: Does it have a good view?
    statement: the place has a nice view
    examples: Amazing views of the ocean and the city, Great spot to watch the sunset
    words: view, vista, panorama, panoramic, scenic, scenery, viewpoint, lookout, skyline, sunset, overlook
    signs: overlooking, overlooks
    categories: viewpoint
    likely: rooftop, beach, hiking
    asks: something nice to look at, see the whole city from above, watch the sun go down
  waterfront:
    label: by the water
    question: Is it by the water?
    without: Is it away from the water?
    statement: the place is by the water
    opposite: the place is far from the water
    examples: Right on the beach by the ocean, Tables on the pier over the harbor
    words: >-
      waterfront, seaside, seafront, beachfront, oceanfront, lakeside, lakeshore, lakefront, riverside, harbor, harbour, by the sea,
      on the water, by the water, near the water, by the ocean, on the beach, by the beach, near the beach, by the lake, by the river, waterside
    signs: ocean, pier, wharf, beach, marina, bay, shore, waves
    categories: beach, marina, pier
  dogs:
    essential: true
    label: dog-friendly
    question: Are dogs welcome?
    without: Is it free of dogs?
    statement: dogs are welcome
    opposite: dogs are not allowed
    examples: Dog friendly patio with water bowls, We brought our dog
    counterexamples: No dogs allowed
    words: dog, doggy, pup, puppy, pooch, pet, canine
    signs: leash, water bowl
    unless: hot dog, corn dog, chili dog, chicago dog, veggie dog, dog eared, hush puppy, cheese dog, hair of the dog, polish dog
    flags: Dogs allowed, Dog friendly, Pets allowed
    categories: dog park
    likely: park, brewery, beer garden, beach, hiking, winery
    unlikely: fast food, sushi, buffet, museum, library
    asks: >-
      furry friend, four-legged friend, four legs, mutt, hound, retriever, labrador, beagle, terrier, poodle, spaniel,
      dachshund, corgi, husky, collie, bulldog, pug, greyhound, on a leash, animals are welcome, animal, schnauzer,
      shepherd, chihuahua, doodle, labradoodle, goldendoodle, golden retriever, my lab, pit bull, fur baby, doggo,
      whippet, fido, off-leash, walking the dog, walking the pooch, dog walk
    avoids: allergic to dogs, no barking, pet-free, dog-free
    goes_with: outdoor_seating
  kids:
    essential: true
    label: good for children
    question: Is it good for children?
    without: Is it a place for adults rather than children?
    statement: the place is good for kids and families
    opposite: the place is for adults only
    examples: Family friendly with a kids menu, Our children loved it
    counterexamples: Adults only and not a place for kids, Great cocktails and a late night bar scene
    words: kid, child, children, toddler, baby, family friendly, family-oriented, high chair, kiddo, kiddy
    signs: family, son, daughter, crayon, stroller, playground
    against: adults only, 21, adult
    unless: >-
      baby back, family owned, family run, family style, baby spinach, adult want, adult can, adult need, adult would,
      adult will, for the adult, and adult, grown-up want, grown-up can, grown-up need, for the grown-up, and grown-up,
      adult drink
    flags: Good for kids, Kid friendly, Family friendly
    categories: playground, kids activities, zoo, children's museum
    likely: ice cream, pizza, fast food, burger, diner, park, bakery, sandwich, mexican, deli, beach, aquarium, chinese
    unlikely: =bar, cocktail bar, wine bar, nightlife, lounge, dive bar, dance club, pub, winery, fine dining, =drink
    asks: >-
      little one, youngster, all ages, my son, my daughter, grandkids, year old, stroller, younger crowd, nephew, niece,
      the whole family, young ones, preschooler, tot, infant, the boys, the twins, little kids, grandchildren,
      granddaughter, grandson, teenager, teen, pushchair, pram, buggy, munchkin, rugrat, littles, wee ones, family
      place, families, small people
    avoids: >-
      adult, adults only, grown-ups only, grown-up, child-free, kid-free, 21 and over, over 18, no screaming, no minors,
      no little people, 21 plus, over 21, grownups, grownups only
    suits: family
    goes_with: casual
  groups:
    label: room for a group
    question: Can it seat a group together?
    without: Is it a place for ones and twos rather than groups?
    statement: the place is good for groups
    opposite: the place is too small for groups
    examples: Great for large groups with big tables, They seated our party of ten
    counterexamples: Tiny place with only a few seats, Takeout counter with nowhere to sit
    words: group, big table, large table, long table, communal table
    signs: party of, spacious, private room, banquet, plenty of seating, lots of seating
    against: tiny, small, cramped, few tables, limited seating, hole in the wall
    flags: Good for groups
    likely: brewery, beer garden, sports bar, pub, karaoke, bowling, buffet, dim sum, pizza, event spaces, steakhouse
    unlikely: food truck, food stand, deli, juice, coffee, bakery, grocery, bagel
    asks: >-
      a bunch of us, all of us, the whole gang, the whole crew, a lot of us, fit everyone, room for everyone, seat us
      all, sit together, large party, big party, several of us, push tables together, a crowd of us, the whole team, a
      gang of us, a few of us, a load of us, a handful of us, room for us all, fit us all, space for everyone, big
      enough for all of us, half a dozen, lots of us, our whole crew, seat a crowd, handle a crowd, fit a crowd
    suits: friends, colleagues, family
    topic: party size
  big_party:
    label: room for a dozen or more
    question: Can it host a party of a dozen or more?
    statement: the place can host large parties
    opposite: the place is too small for groups
    examples: We held our party of thirty in their private room
    words: banquet, event space, function room
    signs: private room, large group, large party, party of, reception, rehearsal dinner
    against: tiny, small, cramped, few tables
    no_if: {Good for groups: "no"}
    likely_if: {Good for groups: "yes"}
    categories: event spaces, banquet
    likely: brewery, beer garden, buffet, bowling
    unlikely: food truck, food stand, juice, coffee
    goes_with: reservations, private_room
    topic: party size
  private_room:
    label: a private room
    question: Does it have a private room?
    words: private room, private dining, back room, separate room, private area
    asks: a room to ourselves, our own room
  reservations:
    label: takes reservations
    question: Does it take reservations?
    without: Is it walk-in only?
    statement: the place takes reservations
    opposite: the place does not take reservations
    examples: Make a reservation for dinner, We booked a table for our anniversary
    counterexamples: No reservations so expect to wait in line, Order at the counter
    words: reservation, reserve, booking, book, book ahead, book a table, bookable
    signs: reserved, booked, opentable
    against: first come, walk in, counter
    unless: a book, my book, good book, book club, book shop, book store, used book, the book
    flags: Reservations, Takes reservations
    likely: fine dining, steakhouse, french, italian, wine bar, sushi, seafood, tapas, hotel, indian, cocktail bar
    unlikely: fast food, coffee, deli, food truck, sandwich, bakery, juice, taco, burger, ice cream, dive bar, bagel
    asks: >-
      call ahead, hold a table, save us a table, lock in a table, a guaranteed table, put our name down in advance,
      phone ahead for a table, call and book, ring ahead, phone ahead, call in advance, save a table, put our name on a
      table, table waiting, nail down a table, secure a table, get a table in advance, arrange a table, table held, hold
      us a spot, save us a spot, hold a spot
    avoids: >-
      walk in, walk-ins only, just show up, just turn up, drop in, first come first served, spur of the moment, rock up,
      turn up, show up, wander in, stroll in, walk right in, walk on in, off the street, walk-in only, pop in
  no_wait:
    label: no long wait
    question: Can you get in without a long wait?
    without: Is it popular enough to have a queue?
    statement: there is no wait
    opposite: there is a long wait
    examples: Seated right away with no wait
    counterexamples: Long line out the door, We waited an hour for a table
    words: seated right away, seated immediately, short wait, short line
    signs: no wait, no line
    against: wait, line, queue, waited
    asks: get a table right away, walk straight in
    avoids: wait, waiting, line, queue, waiting line, long wait, queueing
  uncrowded:
    label: uncrowded
    question: Is it uncrowded?
    without: Is it busy?
    statement: the place is not crowded
    opposite: the place is crowded
    examples: Never crowded and easy to find a seat
    counterexamples: Always packed and very busy
    words: uncrowded, empty, spacious, roomy
    signs: not crowded, plenty of room, plenty of seating
    against: crowded, packed, busy, full, cramped
    asks: elbow room, room to spread out, easy to find a seat, few people, hardly anyone, all to ourselves
    avoids: crowded, packed, busy, rammed, mobbed, cramped, crowds, the masses, hordes, overrun
  wheelchair:
    essential: true
    label: wheelchair access
    question: Is it wheelchair accessible?
    statement: the place is wheelchair accessible
    opposite: the place is not wheelchair accessible
    examples: Step-free entrance with a ramp for wheelchairs
    counterexamples: Only reached by steep stairs with no elevator
    words: wheelchair, accessible, accessible by wheelchair, step-free, ramp, accessibility, disabled access, handicap, ada
    signs: elevator, lift
    against: stairs, steps
    flags: Wheelchair accessible, Wheelchair
    asks: >-
      mobility scooter, limited mobility, uses a walker, level entry, roll in, barrier-free, on crutches, wheel in, roll
      right in, step free access, disabled, wheelchair user, my chair, power chair, walking frame, mobility
    avoids: stairs, steps
  parking:
    label: parking
    question: Is there parking?
    statement: the place has parking
    opposite: parking is difficult
    examples: Plenty of easy parking in the lot
    counterexamples: Parking is a nightmare
    words: parking, car park, parking lot, valet, garage
    unless: bike parking, bicycle parking
    yes_if: {Parking: "yes, lot, garage, valet, validated, free, street"}
    no_if: {Parking: "no, none"}
    asks: somewhere to park, easy to park, leave the car, we are driving, I have a car, park the car, park my car
  free_parking:
    label: free parking
    question: Is there free parking?
    statement: parking is free
    opposite: you have to pay for parking
    examples: Free parking in their own lot
    words: free parking, park for free, validated parking
    signs: parking
    yes_if: {Parking: "free, validated"}
    likely_if: {Parking: lot}
    avoids: pay for parking, paid parking, parking fee, pay to park
    covers: parking
  bike_parking:
    label: bike parking
    question: Is there somewhere to lock a bike?
    statement: the place has bike parking
    examples: Bike racks out front
    words: bike parking, bike rack, bicycle parking, cycle parking, bike, bicycle
    flags: Bike parking
    asks: >-
      cycling, biking, two wheels, lock up, chain up, pedal, pedalling, pedaling, cycle over, riding over, cyclist, a
      rack, lock my bike, lock my ride, chain my bike, chain it to, lock it up, ride over, on my bike, by bike, cycle,
      my wheels
    unless: >-
      bike repair, bike shop, bike rental, bike hire, fix my bike, rent a bike, hire a bike, bicycle
      shop, bike trail, bike path, mountain bike, bike ride, bike tour
  tv:
    label: TVs
    question: Does it have TVs, say to watch a game?
    without: Is it free of TVs?
    statement: the place has TVs
    examples: Lots of TVs to watch the game, Great sports bar with big screens
    counterexamples: No TVs here
    words: tv, television, screen, big screen, telly, flat screen, flatscreen
    signs: game, football, sports, nfl, soccer, playoffs, basketball
    flags: TV, Has TV
    categories: sports bar
    likely: pub, =bar, chicken wings, brewery, dive bar, pizza, burger
    unlikely: coffee, bakery, cafe, juice, food truck, fine dining, french, ice cream
    asks: >-
      watch the game, watch the match, catch the game, watch football, watch sports, watch the final, world cup, super
      bowl, showing the match, showing the game, the game on, highlights, live sports, espn, watch soccer, watch the
      football, playoffs, show the football, show the game, replays, the match on, the footy, sports
      on, game on the wall, sportscenter, monitors, the box on
    avoids: screen-free, nothing flickering on the walls
    goes_with: beer, lively
    unless: seen on tv, on tv show, screen door
  takeout:
    label: takeout
    question: Does it do takeout?
    statement: the place does takeout
    examples: We ordered takeout to go
    words: takeout, take out, takeaway, take away, carryout, carry out, grab and go
    signs: to go, pick up
    flags: Takeout, Takeaway
    likely: fast food, food truck, pizza, deli
    asks: >-
      food to go, order to go, get it to go, coffee to go, take it with me, take it home, take home, box it up, pack it
      up, bag it up, grab to go, take it away, carry it out, walk out with, wrap it up, wrap it to go, take some home,
      take the food with me, on the go, doggy bag, bag to go, box to go, pickup, eat at my desk, take it back, get stuff
      to go, get things to go, grab it to go, something to go, take it to go, pack it to go, it to go, food out the
      door, to-go orders, to-go box, do to-go, does to-go
    scene: dining
  delivery:
    label: delivery
    question: Does it deliver?
    statement: the place delivers
    examples: Fast delivery to our door
    words: delivery, deliver, delivered
    flags: Delivery
    asks: >-
      bring it to my door, to my door, order in, send it to my house, bring it to me, drop it off at my place, doorstep,
      without leaving the couch, bring it to my house, bring it over, send it over, send food over, bring food to me, to
      my house, to my apartment, to my flat, to my place, drop it at my door, courier, doordash, uber eats, drop it off
    scene: dining
  drive_through:
    label: a drive-through
    question: Does it have a drive-through?
    words: drive-through, drive-thru, drivethru
    flags: Drive-through
    asks: stay in the car, order from the car, without getting out of the car
  catering:
    label: catering
    question: Does it cater events?
    words: catering, caterer, catered
    flags: Catering
    categories: caterer
  table_service:
    label: table service
    question: Does it have table service?
    without: Do you order at the counter?
    opposite: you order at the counter
    words: table service, waiter, waitress, sit-down, full service
    against: counter
    flags: Table service
    avoids: counter service, self-service, order at the counter
    scene: dining
  cards:
    label: takes cards
    question: Does it take credit cards?
    without: Is it cash only?
    statement: the place accepts credit cards
    opposite: the place is cash only
    examples: They take credit cards
    counterexamples: Cash only so find an ATM
    words: credit card, card, debit, visa, mastercard, amex, contactless, apple pay
    against: cash
    unless: gift card, punch card, stamp card, card game
    flags: Credit cards, Accepts credit cards
    asks: >-
      pay with plastic, plastic, tap to pay, swipe, cashless, pay by card, tap my card, put it on plastic, charge it
    avoids: cash only, cash
  coat_check:
    label: a coat check
    question: Does it have a coat check?
    words: coat check, cloakroom, coat room, coat rack, coat
    flags: Coat check
    asks: >-
      hang my jacket, leave my jacket, jacket, parka, overcoat, somewhere to hang it, hang my coat, check my coat, take
      my coat, stash my coat, hand over my coat, coat hook, puffer, winter gear
  smoking:
    label: smoking allowed
    question: Is smoking allowed?
    without: Is it smoke-free?
    statement: smoking is allowed
    opposite: smoking is not allowed
    words: smoking, smoker, cigarette, cigar, smoke, smoky
    yes_if: {Smoking: "yes, outdoor"}
    no_if: {Smoking: "no"}
    categories: hookah, cigar bar
    avoids: smoke-free
  air_conditioning:
    label: air conditioning
    question: Is it air-conditioned?
    words: air conditioning, air conditioned, aircon, air con, ac
    flags: Air conditioning
    asks: escape the heat, out of the heat
  shade:
    label: shade
    question: Is there shade?
    statement: the place has shade
    words: shade, shady, shaded
    signs: umbrella, trees, awning
    asks: out of the sun
  fireplace:
    label: a fireplace
    question: Does it have a fireplace?
    words: fireplace, fire pit, open fire, log fire, hearth, by the fire
  restrooms:
    label: restrooms
    question: Does it have restrooms?
    words: restroom, toilet, bathroom, washroom, loo
    flags: Restrooms, Toilets
  pool:
    label: a swimming pool
    question: Does it have a swimming pool?
    words: swimming pool, pool
    unless: pool table, play pool, shoot pool, tide pool, pool hall, game of pool, playing pool, rock pool
    flags: Swimming pool
    categories: swimming pool
  games:
    label: games
    question: Are there games to play?
    examples: Pool tables and darts and board games
    words: board games, darts, pool table, billiards, arcade, pinball, shuffleboard, foosball, play pool, shoot pool, games to play, play games
    categories: arcade, pool hall, bowling
  live_music:
    label: live music
    question: Does it have live music?
    without: Is it free of live music?
    examples: A live band plays on weekends
    words: live music, band, live band, gig, concert, open mic, live performance, musician, live show
    signs: jazz, guitarist, singer, piano, stage
    listed: {Music: live}
    flags: Live music
    categories: music venue, jazz
    asks: >-
      someone playing, hear people play, bands playing, live act, live set, see a show, people playing
      music, catch a set
    topic: music
  music:
    label: music
    question: Does it play music?
    without: Is it free of loud music?
    statement: the place plays music
    examples: Great music and a good playlist
    words: music, playlist, tunes, jukebox, soundtrack
    yes_if: {Music: "live, DJ, background, jukebox, karaoke"}
    no_if: {Music: none}
    categories: music venue, dance club, karaoke
    topic: music
  dancing:
    label: dancing
    question: Is it good for dancing?
    statement: the place is good for dancing
    examples: Packed dance floor with a great DJ
    words: dancing, dance, dance floor, dj, nightclub, night club, clubbing, disco
    flags: Good for dancing
    likely_if: {Music: DJ}
    categories: dance club, nightclub
    goes_with: lively, late, full_bar
    topic: music
  karaoke:
    words: karaoke
    listed: {Music: karaoke}
    categories: karaoke
    asks: sing, singing
  free_entry:
    label: free entry
    question: Is it free to visit?
    without: Does it charge for entry?
    statement: admission is free
    opposite: admission costs money
    examples: Free admission for everyone
    words: free entry, free admission, free to visit, free to enter, free of charge, for free, free
    against: admission, ticket, fee
    unless: gluten free, free wifi, free wi-fi, free parking, free refill, free delivery, feel free, dairy free, sugar free, free range, free internet, free breakfast, free drink, free food, free sample, free shuttle, free time
    yes_if: {Price: "free, free admission, free entry", Fee: "no"}
    no_if: {Fee: "yes"}
    likely: park, beach, library, hiking, playground
    asks: costs nothing
    avoids: entrance fee, admission fee, entry fee, pay to get in, cover charge, admission charge
    topic: price
    scene: outing
