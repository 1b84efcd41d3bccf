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
  outlets:
    label: power outlets
    question: Are there power outlets for guests?
    statement: the place has power outlets
    examples: Plenty of outlets to plug in a laptop
    words: outlet, power outlet, socket, plug, power point, plug socket
    signs: charge, charging, power strip, usb
    flags: Power outlets
    likely: library, coworking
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
  rooftop:
    label: a rooftop
    question: Does it have a rooftop?
    examples: Drinks on the rooftop terrace
    words: rooftop, roof terrace, roof deck, roof garden, roof top, on the roof
    categories: rooftop
    goes_with: view, cocktails
  view:
    label: a view
    question: Does it have a good view?
    statement: the place has a nice view
    examples: Amazing views of the ocean and the city, Great spot to watch the sunset
    words: view, vista, panorama, panoramic, scenic, scenery, viewpoint, lookout, skyline, sunset, overlook
    signs: overlooking, overlooks
    categories: viewpoint
    likely: rooftop, beach, hiking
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
    goes_with: outdoor_seating
  kids:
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
  wheelchair:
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
    covers: parking
  bike_parking:
    label: bike parking
    question: Is there somewhere to lock a bike?
    statement: the place has bike parking
    examples: Bike racks out front
    words: bike parking, bike rack, bicycle parking, cycle parking, bike, bicycle
    flags: Bike parking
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
    scene: dining
    stay_minutes: 10
  delivery:
    label: delivery
    question: Does it deliver?
    statement: the place delivers
    examples: Fast delivery to our door
    words: delivery, deliver, delivered
    flags: Delivery
    scene: dining
  drive_through:
    label: a drive-through
    question: Does it have a drive-through?
    words: drive-through, drive-thru, drivethru
    flags: Drive-through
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
  coat_check:
    label: a coat check
    question: Does it have a coat check?
    words: coat check, cloakroom, coat room, coat rack, coat
    flags: Coat check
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
  air_conditioning:
    label: air conditioning
    question: Is it air-conditioned?
    words: air conditioning, air conditioned, aircon, air con, ac
    flags: Air conditioning
  shade:
    label: shade
    question: Is there shade?
    statement: the place has shade
    words: shade, shady, shaded
    signs: umbrella, trees, awning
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
    topic: music
    earliest: 14
    stay_minutes: 60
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
    earliest: 17
    stay_minutes: 90
  karaoke:
    words: karaoke
    listed: {Music: karaoke}
    categories: karaoke
    earliest: 14
    stay_minutes: 60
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
    topic: price
    scene: outing
