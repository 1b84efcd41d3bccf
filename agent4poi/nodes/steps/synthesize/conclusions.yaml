# Step 4's advice, for the embedded reasoner. docs/bank.md explains the fields.
subjects:
  meals:
    entries: restaurant, dinner, lunch, brunch, breakfast, diner, celebration, romantic, business, groups, big_party
    questions: Is it a good place to eat?, Can we get a meal here tonight?, Is it a good choice for a family meal?
  drinks:
    entries: alcohol, full_bar, beer, bar, pub, cocktails, wine, sports_bar, music_venue, live_music
    questions: Is it a good place to go out at night?, Is it good for a fun night?, Is it nice for drinks after work?
  treats:
    entries: cafe, bakery, dessert, market
    questions: Can I get fresh bread or cakes here?, Will they still have what I came for?
  outdoors:
    entries: park, walk, picnic, playground, beach, animals, view
    questions: Is it a good hike?, Is it a nice day outdoors?, Is it good at sunrise or sunset?
  visits:
    entries: museum, art, history, sights, worth_visiting, entertainment
    questions: Is it worth the trip?, Is it a good day out?, Will I have time to see everything?, Can I drop in for a visit?, Will a tourist enjoy it?
  stays:
    entries: hotel, hostel
    questions: Is it a good place to stay?, Will I get a good night's sleep?, Is it a good base for a trip?
  seats:
    entries: reservations, no_wait, uncrowded
    questions: Will we get a table?, Can we just turn up?
  terraces:
    entries: outdoor_seating, rooftop, waterfront
    questions: Is it pleasant to sit outside?
  money:
    entries: cheap, value, free_entry
    questions: Can I afford it?, Can I do it on a small budget?
  talk:
    entries: quiet, conversation, romantic, business
    questions: Will we be able to hear each other?
  work:
    questions: Is it a good place to work?, Can I get some work done here?, Can I stay for hours with my laptop?
  wheelchair:
    questions: Is it suitable for someone who cannot walk well?, Can an elderly parent manage it?
  kids:
    questions: Can I come with a baby?, Will the children enjoy it?
  parking:
    questions: Is it easy to get there?, Should I drive?

cues:
  # Seats and crowds
  cramped:
    question: Are the tables close together?
    examples: Tightly packed tables in a narrow room, We sat elbow to elbow with the next table, Chairs so close that there is no room to pass
    words: cramped, crammed, squeezed, tightly, packed
  few_seats:
    question: Is seating limited?
    examples: Limited seating, A tiny place with only a few tables, Just a counter with a handful of stools
    words: limited seating, few tables, few seats, tiny place
  full:
    question: Is it often busy?
    recurring: "yes"
    examples: Always busy, Get here early because it gets packed, It is always packed on Friday nights, Every table was taken, Very busy at weekends, We could not find a free seat
    words: packed, busy, crowded, fills up, always full
  popular:
    question: Is it very popular?
    recurring: "yes"
    examples: Everyone in town comes here at the weekend, It draws big crowds
    words: popular
  queue:
    question: Is there a queue?
    recurring: "yes"
    examples: Always a long line, Expect a wait for a table, The line goes out of the door, We queued for half an hour
    words: queue, long line, long wait
  no_booking:
    question: Do they take reservations?
    answer: "no"
    examples: They do not take reservations, First come first served and walk-ins only
    words: no reservations, first come, unreserved
    yes_if: {Reservations: "no", Takes reservations: "no"}
  booking:
    question: Do they take reservations?
    examples: You can reserve a table by phone or online, Make a reservation ahead of time
    yes_if: {Reservations: "yes", Takes reservations: "yes"}
  one_big_table:
    question: Is there only one large table?
    examples: One big table and the rest are tables for two
    words: long table, big table, large table
  few_view_seats:
    question: Do only a few tables have the view?
    examples: Only a couple of tables are by the window, Just the front tables get the view
    words: window table, window seat
  requests:
    question: Can you ask for a particular table?
    examples: They honour table requests when you book
    words: request
  blocked_view:
    question: Is the view of the stage blocked from some seats?
    examples: A pillar blocked our view of the stage, From the back rows you cannot see the stage
    words: pillar, obstructed
  ordering_ahead:
    question: Can you order ahead by app or online?
    examples: Order online or in the app and pick it up, A pickup shelf for mobile orders
    words: order ahead, app, preorder
  online_tickets:
    question: Can you buy tickets online?
    examples: Tickets can be booked online in advance, A fast lane for prebooked tickets
    words: online tickets, prebooked
  capped_entry:
    question: Is the number of visitors limited?
    examples: Each tour takes only twelve people, Entry is by timed ticket and numbers are capped
    words: timed entry, timed ticket
  calm_hours:
    question: Is it quieter in the morning or on weekdays?
    recurring: "yes"
    examples: On a weekday morning we had the place to ourselves, It is empty right after opening
  standing:
    question: Is it standing only?
    examples: There are no seats so you stand for the whole show
    words: standing only
  lawn_seating:
    question: Do people sit on the ground?
    examples: There are no chairs so everyone sits on the grass
  open_air_shows:
    question: Are there outdoor concerts or films?
    examples: Open-air concerts and film nights in summer
  tour_groups:
    question: Do tour groups or school parties come here?
    examples: Coach parties and school groups pour in by late morning
    words: tour bus, coach, cruise ship, school group
  # Food and money
  small_batch:
    question: Do they make only a limited amount each day?
    examples: They bake one batch each morning, Only a few trays are made a day
    words: batch
  sold_out:
    question: Do they sell out?
    recurring: "yes"
    examples: They had sold out by the time we came, The pastries were all gone before noon
    words: sold out, sell out, ran out, none left
  in_demand:
    question: Do people buy a lot of it?
    examples: People buy them by the dozen, It flies off the shelves
  big_portions:
    question: Are the portions large?
    examples: The portions are huge, Enormous platters heaped with food
    words: portions
  no_boxes:
    question: Can you take leftovers home?
    answer: "no"
    examples: They do not give boxes for leftovers, No doggy bags
    words: leftovers, doggy bag
  sharing:
    question: Can dishes be shared?
    examples: They are happy to split a dish between two, Dishes are served family style
  slow_kitchen:
    question: Is the kitchen slow?
    examples: We waited an hour for our food, Everything is cooked to order and takes a long time
  before_a_show:
    question: Is it near a theatre or a station?
    examples: Right across from the theatre and handy before a show, Next to the station for a meal before the train
  needs_notice:
    question: Must some dishes be ordered in advance?
    examples: The whole roast must be ordered a day ahead
    words: in advance
  signature_dish:
    question: Is there a dish that it is famous for?
    examples: Their signature dish is the reason to come
    words: signature, famous
  one_bill:
    question: Will they split the bill?
    answer: "no"
    examples: One bill for each table and no separate checks
    words: split the bill, separate checks
  big_groups:
    question: Do groups come here?
    examples: We came with a big group of friends
  tip_included:
    question: Is a service charge added to the bill?
    examples: They add an automatic gratuity
    words: gratuity, service charge
  tip_prompt:
    question: Are you asked for a tip?
    examples: The card machine asks for a tip
    words: tip line
  kitchen_closes:
    question: Does the kitchen stop serving food early?
    examples: The kitchen stops serving food at eight, Last food orders are hours before closing
    words: kitchen closes
  open_late:
    question: Is it open late?
    examples: The bar stays open until two in the morning
    words: open late
  dear:
    question: Is it expensive?
    examples: Dinner was very expensive, Tickets cost a small fortune
    words: expensive, pricey
    yes_if: {Price: "$$$, $$$$"}
  lunch_deal:
    question: Is there a set lunch or a lunch special?
    examples: The weekday set lunch is a bargain, Lunch special at half the price of dinner
    words: set lunch, lunch special
  happy_hour:
    question: Is there a happy hour?
    examples: Half-price drinks at happy hour
    words: happy hour
  free_day:
    question: Is entry free on certain days?
    examples: Admission is free on the first Sunday of the month
  cash_only:
    question: Is it cash only?
    examples: Cash only and they take no cards
    words: cash only
    yes_if: {Credit cards: "no", Accepts credit cards: "no"}
  no_atm:
    question: Is there a cash machine nearby?
    answer: "no"
    examples: There is no ATM anywhere near, The nearest bank is a long way off
    words: atm, cash machine, cashpoint
  atm_fee:
    question: Does the cash machine charge a fee?
    examples: The ATM inside charges a steep fee
    words: atm
  shaky_reader:
    question: Is the card machine unreliable?
    examples: The card reader is often down, Card payments only work when there is a connection
    words: card reader, card machine
  own_bottle:
    question: Can you bring your own wine?
    examples: It is BYOB so bring your own bottle
    words: byob, corkage
    yes_if: {BYOB: "yes"}
  no_shops:
    question: Are there shops nearby?
    answer: "no"
    examples: There are no shops anywhere nearby, The nearest store is miles away
  no_food:
    question: Is there food on site?
    answer: "no"
    examples: There is no cafe or kiosk on site, Nowhere to buy food or drink
  no_water:
    question: Is there drinking water?
    answer: "no"
    examples: There are no drinking fountains or taps
    words: fountain, drinking water
  drinks_only:
    question: Do they serve food?
    answer: "no"
    examples: Drinks only and there is no kitchen
    words: no kitchen, no food
  own_food:
    question: Can you bring your own food?
    examples: You are welcome to bring your own food
    words: outside food
  spicy:
    question: Is the food very spicy?
    examples: Even the medium was burning hot, Seriously spicy food
    words: spicy
  adjustable:
    question: Can you choose how spicy it is?
    examples: They will make it milder if you ask, You pick your spice level
    words: spice level, milder
  foreign_text:
    question: Is it written only in a foreign language?
    examples: The menu is only in Japanese, The signs and labels have no English translation
    words: no english, translation
  no_english:
    question: Do the staff speak English?
    answer: "no"
    examples: Nobody there speaks English
    words: english
  much_reading:
    question: Is there a lot to read?
    examples: The exhibition is mostly text panels and written stories
  # Weather and ground
  unshaded:
    question: Is there a lack of shade?
    examples: There is no shade at all, An open space without a tree or any shelter
    words: no shade, unshaded, treeless, full sun
  hot:
    question: Does it get very hot?
    recurring: "yes"
    examples: It gets scorching hot in summer, Afternoon temperatures reach 38 degrees
    words: scorching, sweltering, sunburn
  open_air:
    question: Is there outdoor seating?
    examples: Tables on an open terrace, An open-air rooftop deck with no heaters
    words: terrace, rooftop, open-air
  exposed:
    question: Is it out in the open?
    examples: An exposed hilltop or headland, The open deck of a boat
    words: summit, clifftop
  cold:
    question: Is it cold?
    recurring: "yes"
    examples: It gets chilly once the sun goes down, Cold fog rolls in at night
    words: chilly, freezing
  windy:
    question: Is it windy?
    recurring: "yes"
    examples: A strong wind blows off the water
    words: wind, windy, breeze
  heated:
    question: Are there heaters?
    examples: Heat lamps keep the patio warm
    words: heater, heat lamp
  cold_inside:
    question: Is it cold inside?
    examples: The air conditioning is freezing, It stays at eight degrees in the caves all year
  underground:
    question: Is it underground?
    examples: The tour goes deep into the caves, Tunnels and cellars below ground
    words: underground, cave
  only_outdoors:
    question: Is there only outdoor seating?
    examples: There is no indoor seating, All the tables are outside with no roof
    words: no indoor
  rainy:
    question: Does it rain a lot?
    recurring: "yes"
    examples: It rains here most days, After heavy rain
    words: rain, downpour
  rough_ground:
    question: Is the ground rough?
    examples: A steep and rocky trail, Uneven cobblestones
    words: rocky, cobbles, uneven
  unpaved:
    question: Is the path unpaved?
    examples: A dirt path through the woods, A bare earth track
    words: unpaved, dirt
  slippery:
    question: Is the ground slippery?
    examples: The path gets muddy and slippery
    words: muddy, slippery
  sharp_shore:
    question: Is the beach rocky?
    examples: Sharp rocks and pebbles at the water's edge, Sea urchins on the rocks
    words: pebble, urchin
  swimming:
    question: Do people swim here?
    examples: We went for a swim, People come straight from the beach
    words: swim, beach
  still_water:
    question: Is it next to a marsh or a pond?
    examples: Beside a marsh with reeds and still water
    words: marsh, swamp, pond
  insects:
    question: Are there biting insects?
    examples: We were eaten alive by mosquitoes
    words: mosquito, midge, tick
  long_grass:
    question: Does the path go through long grass or woods?
    examples: The trail runs through tall grass and brush
  currents:
    question: Are there strong currents?
    examples: Rip currents and big waves
    words: rip current, undertow
  no_lifeguard:
    question: Is there a lifeguard?
    answer: "no"
    examples: No lifeguard is on duty
    words: lifeguard
  thieving_animals:
    question: Do birds or animals steal food?
    examples: Seagulls snatched our lunch
    words: seagull, gull
  picnics:
    question: Do people have picnics here?
    examples: We had a picnic on the grass
    words: picnic
  no_bins:
    question: Are there rubbish bins?
    answer: "no"
    examples: There are no bins or trash cans
    words: no bins
  blossom:
    question: Are the flowers at their best in one season?
    examples: The blossom peaks for two weeks in spring
    words: bloom, blossom
  bare_off_season:
    question: Is there little to see out of season?
    examples: Out of season the beds were bare and brown
  tidal_way:
    question: Do you cross a causeway or the shore to get there?
    examples: You reach it on foot over a causeway, The way there is along the beach below the cliffs
    words: causeway, sandbar
  tides:
    question: Are there big tides?
    examples: The tide comes in fast, At high tide the sea covers it
    words: tide, tidal
  tide_pools:
    question: Are there tide pools?
    examples: Rock pools full of starfish and crabs
    words: tide pool, rock pool
  view:
    question: Is there a view?
    examples: A panoramic view from the top
    words: panorama
  fog:
    question: Is it often foggy?
    recurring: "yes"
    examples: The morning fog hid everything
    words: fog, mist
  unlit:
    question: Is it unlit after dark?
    examples: There are no lights along the path, Pitch dark at night with no lamps
    words: unlit, no lights, no lamps
  after_dark:
    question: Do people come after dark?
    examples: We come at dusk or at night to see the stars, We walked back in the dark
    words: dusk, stargazing
  sunset:
    question: Is it good for watching the sunset?
    examples: Stay for the sunset, A lovely spot as the sun goes down
    words: sunset
  far_wildlife:
    question: Are the animals far away?
    examples: The birds and seals are only specks in the distance
  wildlife:
    question: Can you see wildlife?
    examples: Great for watching birds and whales
    words: birdwatching
  # Getting there and around
  little_parking:
    question: Is parking scarce?
    examples: The car park has only a few spaces, It is very hard to find parking
    words: parking
    yes_if: {Parking: "no, none"}
  short_stay:
    question: Is there a time limit on parking?
    examples: Street parking is limited to one hour and they ticket
    words: parking limit
  dear_parking:
    question: Is parking expensive?
    examples: Valet parking costs a fortune
    words: valet
  other_parking:
    question: Is there a public car park or free parking nearby?
    examples: There is a public garage a block away, Free parking a few streets over
  gate_locks:
    question: Is the gate locked in the evening?
    examples: The car park gate is locked at dusk
    words: gate
  erratic_hours:
    question: Are the opening hours unreliable?
    examples: It was closed although the hours said open, They open when they feel like it
  shuttle:
    question: Is there a shuttle?
    examples: They run a shuttle from the station
    words: shuttle
  transit:
    question: Is there public transport nearby?
    examples: The bus stops right outside, Two minutes from the metro station
    words: tram, metro, subway, bus stop
  remote:
    question: Is it remote?
    examples: It is in the middle of nowhere, Miles from the nearest town
    words: remote, isolated
  no_taxis:
    question: Is it easy to get a taxi?
    answer: "no"
    examples: No taxis or rideshares come out here
    words: taxi, uber
  last_bus:
    question: Is there a last bus or ferry to catch?
    examples: The last bus back leaves at five, The last ferry or train goes early
    words: last bus, last ferry, last train
  ends_late:
    question: Does it go on late into the evening?
    examples: The show runs from nine until eleven at night
  no_signal:
    question: Is there phone signal?
    answer: "no"
    examples: There is no phone signal, Mobile reception is patchy
    words: signal, cell service
  easy_to_get_lost:
    question: Is it easy to get lost?
    examples: The trails are unmarked and we got lost
    words: unmarked, got lost
  hidden:
    question: Is it hard to find?
    examples: There is no sign and we walked past it twice, Hidden down an alley behind an unmarked door
    words: hard to find
  tastings:
    question: Do they offer wine or beer tastings?
    examples: Generous pours at the wine tasting
    words: tasting
  unsafe_at_night:
    question: Is the area safe at night?
    answer: "no"
    examples: The streets around feel unsafe after dark
    words: sketchy, unsafe
  break_ins:
    question: Do cars get broken into?
    examples: Our car window was smashed and our bags stolen
    words: broken into, break-in
  roadside_parking:
    question: Is there parking?
    examples: We parked in the lot or along the road
  pickpockets:
    question: Are there pickpockets?
    examples: My wallet was stolen by a pickpocket
    words: pickpocket
  steps:
    question: Are there a lot of stairs?
    examples: Steep flights of stairs, A narrow spiral staircase
    words: stairs, staircase
  no_lift:
    question: Is there a lift?
    answer: "no"
    examples: There is no elevator, The lift was out of order
    words: lift, elevator
  upper_rooms:
    question: Are the rooms on several floors?
    examples: The guest rooms are on the third and fourth floors
    words: top floor
  entrance_steps:
    question: Are there steps at the entrance?
    examples: Steps lead up to the front door
  side_ramp:
    question: Is there a step-free side entrance?
    examples: There is a ramp at the side door
    words: side entrance, back entrance
  long_visit:
    question: Does a visit take several hours?
    examples: Allow at least three hours to see it all, We spent the whole day there
    words: all day, whole day
  vast:
    question: Is the site very large?
    examples: Hundreds of acres with miles of trails, A vast collection in dozens of galleries
    words: acres
  closes_early:
    question: Does it close early?
    examples: Last admission is at three, It shuts early in the afternoon
    words: last admission, last entry
  late_opening:
    question: Is it open late on one day of the week?
    examples: Open until nine on Wednesday evenings
    words: late opening
  few_labels:
    question: Are the exhibits explained?
    answer: "no"
    examples: Hardly any labels so we did not know what we were looking at
    words: labels
  guided:
    question: Is there a guided tour or an audio guide?
    examples: The guided tour or audio guide explains it all
    words: audio guide, docent
  no_benches:
    question: Is there anywhere to sit?
    answer: "no"
    examples: There are no benches and nowhere to sit down
    words: nowhere to sit
  no_toilets:
    question: Are there toilets?
    answer: "no"
    examples: There are no toilets or restrooms
    words: no toilets, no restrooms
  bag_ban:
    question: Are large bags allowed?
    answer: "no"
    examples: Backpacks and luggage are not allowed inside
    words: large bags, backpack
  no_lockers:
    question: Are there lockers?
    answer: "no"
    examples: There are no lockers and nowhere to leave bags
    words: locker, cloakroom
    yes_if: {Coat check: "no"}
  bulky_goods:
    question: Do they sell large furniture?
    examples: Sofas and wardrobes and big tables for sale
    words: furniture
  no_delivery:
    question: Do they deliver?
    answer: "no"
    examples: They do not deliver so you must take it away yourself
    yes_if: {Delivery: "no"}
  # House rules
  cover_up:
    question: Must visitors cover their shoulders or knees?
    examples: Modest dress is required with shoulders covered
    words: shoulders, modest
  dress_code:
    question: Is there a dress code?
    examples: Jackets are required, No shorts or trainers allowed
    words: dress code
    yes_if: {Dress code: formal}
  strict_door:
    question: Are people turned away at the door?
    examples: The doorman turned us away
    words: bouncer, doorman
  shoes_off:
    question: Must you take off your shoes?
    examples: Shoes must be left at the door
    words: barefoot
  harsh_floor:
    question: Is the floor very cold or very hot?
    examples: The stone floor is freezing or burning underfoot
  id_check:
    question: Do they check ID?
    examples: They check everyone's ID at the door, Over 21s only
  # Work and noise
  few_outlets:
    question: Is there a shortage of sockets?
    examples: There is only one power outlet, A single wall socket for the whole room
    words: outlet, socket
  no_outlets:
    question: Are there power outlets?
    answer: "no"
    examples: There are no sockets anywhere, Nowhere to plug in
    words: outlet, socket
    yes_if: {Power outlets: "no"}
  many_outlets:
    question: Are there plenty of power outlets?
    examples: Lots of outlets with one at every table
    words: outlet, socket
  laptops:
    question: Do people work on laptops here?
    examples: People sit with their laptops for hours, A good place to work all day
    words: laptop
  weak_wifi:
    question: Is there reliable Wi-Fi?
    answer: "no"
    examples: The wifi is slow and keeps dropping, There is no wifi
    yes_if: {Wi-Fi: "no, none"}
  laptop_hours:
    question: Are laptops banned at certain times?
    examples: No laptops at weekends or over lunch
  loudspeakers:
    question: Are there loudspeakers or a stage?
    examples: Tables right next to the speakers and the stage
    words: speaker, stage
  night_music:
    question: Is there music in the evening?
    examples: A band or a DJ starts at nine
    words: band, dj
  loud:
    question: Is it loud?
    recurring: "yes"
    examples: It is so loud inside that you have to shout
    words: loud, noisy
    yes_if: {Noise level: "loud, very loud"}
  quiet_corner:
    question: Is one part of it quieter than the rest?
    examples: The back is much quieter than the front, It is less noisy upstairs or on the patio
    words: quieter
  big_screens:
    question: Do they show sport on TV?
    examples: The game is on the big screens
    words: big screen
  match_crowds:
    question: Does it fill up on match days?
    recurring: "yes"
    examples: It is packed on game days well before the start
    words: game day, match day
  # Staying the night
  street_rooms:
    question: Do some rooms face the street?
    examples: Rooms look onto either the street or the garden, The front bedrooms face the main road
    words: rooms face
  night_noise:
    question: Is it noisy at night?
    examples: The bars on the street are loud until 3 am, Traffic noise all night
  nightlife:
    question: Are there bars or nightclubs outside?
    examples: A nightclub next door stays open until dawn, The street is full of bars and parties all night
    words: nightclub
  thin_walls:
    question: Are the walls thin?
    examples: The walls are paper thin and you hear everything
    words: thin walls
  dorms:
    question: Are the rooms shared?
    examples: Bunk beds in a shared dormitory
    words: dorm
  thin_curtains:
    question: Do the curtains let in the light?
    examples: The curtains are thin and there are no blinds
    words: curtains
  bright_outside:
    question: Is it bright outside at night or at dawn?
    examples: A streetlamp or neon sign shines at the window, The sun rises very early
  own_padlock:
    question: Are padlocks provided?
    answer: "no"
    examples: The lockers come without locks
    words: padlock
  no_towels:
    question: Are towels provided?
    answer: "no"
    examples: Towels are not provided
    words: towel
  showers:
    question: Is there a pool or a shower?
    examples: A swimming pool and sauna, Shared showers
  some_cooled:
    question: Do only some rooms have air conditioning?
    examples: Only the upgraded rooms have air conditioning
    words: air conditioning
  no_cooling:
    question: Is there air conditioning?
    answer: "no"
    examples: The rooms have no air conditioning
    yes_if: {Air conditioning: "no"}
  old_rooms:
    question: Are some rooms dated?
    examples: Our room was worn and dated
    words: dated, shabby
  new_rooms:
    question: Have some rooms been renovated?
    examples: The renovated rooms in the new wing are lovely
    words: renovated, refurbished
  desk_closes:
    question: Does the hotel's reception close at night?
    examples: Reception closes at eight in the evening, The front desk is not staffed at night
    words: reception, front desk
  late_entry:
    question: Can you get in with a code or a key box?
    examples: They send a door code for self check-in
    words: door code, key box, lockbox
  locked_door:
    question: Is the door locked at night?
    examples: The front door is locked at eleven
    words: curfew
  late_breakfast:
    question: Does breakfast start late?
    examples: Breakfast is not served until nine
  early_starts:
    question: Do guests leave early in the morning?
    examples: Handy for an early flight or a dawn start
  dear_breakfast:
    question: Does breakfast cost a lot extra?
    examples: The hotel breakfast is overpriced and not included
  cafes_nearby:
    question: Are there cafes nearby?
    examples: There are plenty of cafes and bakeries around the corner
  # Children and dogs
  small_children:
    question: Do children come here?
    examples: Our kids ran around for hours, Toddlers playing
    words: toddler, kids
  babies:
    question: Are babies welcome?
    examples: We came with our baby, Infants are welcome
    words: baby, infant, stroller
  no_high_chairs:
    question: Are there high chairs?
    answer: "no"
    examples: They have no high chairs
    words: high chair, booster
  adults_later:
    question: Are children banned in the evening?
    examples: Children must leave by eight, Adults only in the evening
  unfenced:
    question: Is there open water or a drop with no fence?
    examples: There is no fence between the lawn and the water, A cliff edge with no railing
    words: unfenced, no fence, no railing
  water_play:
    question: Can you get wet playing here?
    examples: A splash pad with fountains and water jets
    words: splash
  dogs:
    question: Are dogs allowed?
    examples: We brought our dog
    words: dog
    yes_if: {Dogs allowed: "yes"}
  dogs_outside:
    question: Are dogs allowed only outside?
    examples: Dogs are allowed on the patio but not inside
  dog_hazard:
    question: Are there livestock or a busy road nearby?
    examples: Sheep and cattle graze beside the path, It is open to a busy road with no fence
    words: livestock

conclusions:
  # Seats and crowds
  reserve_the_big_table:
    advice: There is one large table and it gets busy, so a group should reserve it well ahead.
    cues: one_big_table, full | popular
    unless: no_booking
    bears_on: groups, big_party, celebration
  book_ahead:
    advice: Space is tight and it often fills up, so book ahead or come early.
    cues: cramped | few_seats, full | popular
    unless: no_booking
    bears_on: meals, drinks, reservations, no_wait
  get_a_seat_early:
    advice: Seats are few and it often fills up, so come early to get one.
    cues: cramped | few_seats, full
    bears_on: cafe, work, reading
  come_before_the_rush:
    advice: It fills up and you cannot book, so come before the rush.
    cues: no_booking, full | queue | match_crowds
    unless: booking
    bears_on: meals, drinks, seats, tv
  book_to_skip_the_wait:
    advice: There is often a wait and they take bookings, so reserve a table.
    cues: queue, booking
    unless: no_booking
    bears_on: meals, seats
  ask_for_the_view:
    advice: Only a few tables have the view, so ask for one when you book.
    cues: few_view_seats, requests | booking | full
    unless: no_booking
    bears_on: view, waterfront, romantic, celebration
  come_for_a_clear_view:
    advice: Some seats have a poor view of the stage, so arrive early to choose yours.
    cues: blocked_view, no_booking | full
    bears_on: live_music, music_venue, theatre, entertainment
  dress_to_stand:
    advice: You stand through a long evening, so wear comfortable shoes.
    cues: standing, ends_late | long_visit
    bears_on: live_music, music_venue
  protect_your_ears:
    advice: The music is very loud, so bring earplugs.
    cues: loudspeakers, loud
    bears_on: live_music, music_venue, dancing
  bring_a_seat:
    advice: The audience sits on the ground, so bring a blanket or a folding chair.
    cues: lawn_seating, open_air_shows
    bears_on: live_music, cinema, theatre, picnic
  come_before_the_game:
    advice: It shows the games and fills up for them, so come well before the start.
    cues: match_crowds, big_screens
    bears_on: tv, sports_bar, pub
  order_ahead:
    advice: There is often a line and you can order ahead, so do that to skip it.
    cues: ordering_ahead, queue
    bears_on: quick, no_wait, takeout, cafe, lunch
  buy_tickets_ahead:
    advice: Getting in on the day can be slow or uncertain, so buy tickets in advance.
    cues: online_tickets | capped_entry, queue | sold_out | full
    bears_on: visits, no_wait, cinema, theatre, animals
  come_off_peak:
    advice: It gets crowded but has calm hours, so come early or on a weekday.
    cues: calm_hours, full | tour_groups
    bears_on: uncrowded, no_wait, quiet, visits
  # Food and money
  come_before_it_sells_out:
    advice: They make only so much and it goes fast, so come early in the day.
    cues: small_batch, sold_out | in_demand | queue
    bears_on: treats, breakfast, lunch
  come_while_there_is_some:
    advice: It is busy and things sell out, so come early in the day.
    cues: sold_out, queue | popular
    bears_on: treats, breakfast, lunch
  share_a_dish:
    advice: The portions are large, so order less than usual or share.
    cues: no_boxes | sharing, big_portions
    bears_on: big_portions, value, dinner, lunch
  allow_time_to_eat:
    advice: The kitchen is slow, so allow plenty of time if you have a show or a train to catch.
    cues: before_a_show, slow_kitchen
    bears_on: quick, dinner, lunch
  order_the_special_ahead:
    advice: What it is known for may need notice, so order it when you book.
    cues: needs_notice, signature_dish
    bears_on: dinner, celebration, great_food
  agree_who_pays:
    advice: They will not split a group's bill, so agree beforehand who pays.
    cues: one_bill, big_groups
    bears_on: groups, big_party, cards
  check_the_bill:
    advice: Service is added and a tip is asked for too, so check the bill before you tip.
    cues: tip_included, tip_prompt
    bears_on: money, groups
  order_food_early:
    advice: The kitchen closes well before the place does, so order food early.
    cues: kitchen_closes, open_late
    bears_on: late, dinner
  come_for_the_set_lunch:
    advice: It is expensive but has a lunch deal, so come at midday to spend less.
    cues: lunch_deal, dear
    bears_on: money, mid_priced, lunch
  come_at_happy_hour:
    advice: It is expensive but has a happy hour, so come then to spend less.
    cues: happy_hour, dear
    bears_on: money, cocktails, bar
  come_on_the_free_day:
    advice: Entry is expensive but free on some days, so check which before you go.
    cues: free_day, dear
    bears_on: money, visits
  bring_cash:
    advice: It takes only cash, which is hard or costly to get there, so bring some.
    cues: cash_only, no_atm | atm_fee | remote
    bears_on: cards, cheap, meals, drinks, treats, visits, shopping
  carry_spare_cash:
    advice: Paying by card may fail there, so carry some cash.
    cues: shaky_reader, no_signal | no_atm
    bears_on: cards, meals, treats
  bring_a_bottle:
    advice: You can bring your own wine and there is no shop nearby, so buy it before you set out.
    cues: own_bottle, no_shops | remote
    bears_on: wine, dinner, celebration
  pack_food_and_water:
    advice: A visit is long and there is little to eat or drink, so pack food and water.
    cues: no_food | no_water, long_visit | vast | remote
    bears_on: outdoors, visits, kids
  carry_water:
    advice: It gets hot and there is nothing to drink there, so carry water.
    cues: no_water | no_food, hot | unshaded
    bears_on: outdoors, sights, kids, dogs
  bring_your_own_food:
    advice: They serve no meals but allow your own, so bring something to eat.
    cues: own_food, drinks_only
    bears_on: drinks, groups, dinner
  ask_for_it_mild:
    advice: The food is very spicy and they will adjust it, so ask for it mild if in doubt.
    cues: adjustable, spicy
    bears_on: kids, dinner, lunch
  bring_a_translator:
    advice: Little is in English, so put an offline translator on your phone.
    cues: foreign_text, no_english | no_signal | much_reading
    bears_on: meals, visits
  # Weather and ground
  avoid_midday:
    advice: There is little shade and it gets hot, so bring sun protection, or go early or late.
    cues: unshaded, hot
    bears_on: outdoors, terraces, visits, shade, kids, dogs, lunch
  bring_a_layer:
    advice: You would be outdoors and it turns chilly, so bring a warm layer.
    cues: cold | windy | fog, open_air | only_outdoors | exposed
    unless: heated
    bears_on: terraces, view, romantic, picnic, walk, drinks
  dress_for_the_cold_inside:
    advice: It is cold inside whatever the weather, so bring a warm layer.
    cues: cold_inside, long_visit | underground | laptops
    bears_on: visits, work
  check_the_weather:
    advice: There is nowhere to shelter and it often rains, so check the forecast.
    cues: only_outdoors, rainy
    bears_on: terraces, rainy_day, meals, drinks
  wear_boots:
    advice: The ground is rough or unpaved and gets wet, so wear boots with grip.
    cues: slippery | rainy, unpaved | rough_ground
    bears_on: outdoors, sights, worth_visiting
  wear_water_shoes:
    advice: People swim here and the shore is rocky, so bring water shoes.
    cues: sharp_shore, swimming
    bears_on: beach, kids
  bring_repellent:
    advice: Biting insects are likely there, so bring repellent.
    cues: insects, still_water | after_dark | open_air | long_grass
    bears_on: outdoors, terraces
  cover_up_at_dusk:
    advice: You would be beside still water at dusk, when insects bite, so bring repellent.
    cues: still_water, after_dark | sunset
    bears_on: terraces, picnic, walk
  swim_with_care:
    advice: The water is rough and unguarded, so stay in the shallows.
    cues: no_lifeguard, currents
    bears_on: beach, kids
  guard_your_food:
    advice: Animals steal food there, so keep yours covered.
    cues: thieving_animals, picnics | open_air
    bears_on: picnic, terraces, beach
  bring_a_rubbish_bag:
    advice: There are no bins, so bring a bag for your rubbish.
    cues: no_bins, picnics | dogs
    bears_on: picnic, dogs
  come_in_season:
    advice: It is at its best for only part of the year, so come when it is in bloom.
    cues: blossom, bare_off_season
    bears_on: park, sights, worth_visiting
  check_the_tide:
    advice: What you can reach depends on the tide, so check its times first.
    cues: tides, tidal_way | tide_pools
    bears_on: outdoors, visits
  wait_for_clear_weather:
    advice: Fog often hides the view, so check that it is clear before you go.
    cues: fog, view
    bears_on: view, sights
  bring_a_light:
    advice: People stay until dark and the way is unlit, so bring a light.
    cues: unlit, after_dark | sunset
    bears_on: outdoors, late
  bring_binoculars:
    advice: The wildlife keeps its distance, so bring binoculars.
    cues: far_wildlife, wildlife
    bears_on: animals, walk, view
  # Getting there and around
  take_transit:
    advice: Parking is scarce and public transport stops nearby, so leave the car.
    cues: transit, little_parking
    bears_on: parking, free_parking, meals, visits
  leave_the_car:
    advice: Parking is scarce and it gets busy, so come early or leave the car.
    cues: little_parking, full | popular
    bears_on: parking, free_parking, outdoors, sights, worth_visiting
  park_further_off:
    advice: Parking at the door is scarce or dear and there is more nearby, so park there and walk.
    cues: other_parking, little_parking | dear_parking | short_stay
    bears_on: parking, free_parking
  mind_the_meter:
    advice: A visit can outlast the parking limit, so find a longer-stay space.
    cues: short_stay, long_visit | slow_kitchen
    bears_on: parking, free_parking, visits
  park_outside_the_gate:
    advice: The gate is locked in the evening, so park outside it if you stay for the sunset.
    cues: gate_locks, sunset | after_dark
    bears_on: outdoors, parking
  take_the_shuttle:
    advice: It is awkward to reach and there is a shuttle, so take that.
    cues: shuttle, little_parking | remote | dear_parking
    bears_on: parking, stays, visits
  call_first:
    advice: It is a long way to go and its hours are unreliable, so call first.
    cues: erratic_hours, remote
    bears_on: meals, treats, visits
  mind_the_last_bus:
    advice: The last ride back leaves early, so check its time or arrange another way home.
    cues: last_bus, long_visit | ends_late | after_dark | remote
    bears_on: visits, outdoors, late, live_music
  plan_the_way_back:
    advice: It is hard to get away from at night, so arrange your way back first.
    cues: no_taxis | remote, after_dark | ends_late | open_late
    bears_on: view, late, walk, drinks
  name_a_driver:
    advice: There are tastings and it is out of the way, so arrange a driver.
    cues: tastings, no_taxis | remote
    bears_on: wine, groups
  download_a_map:
    advice: It is easy to lose the way and there is no signal, so download a map first.
    cues: no_signal, easy_to_get_lost | hidden | vast
    bears_on: outdoors, visits, stays
  take_a_taxi_home:
    advice: It runs late and the area feels unsafe at night, so take a taxi home.
    cues: unsafe_at_night, open_late | ends_late
    bears_on: late, solo, drinks
  empty_the_car:
    advice: Parked cars get broken into, so leave nothing in yours.
    cues: break_ins, roadside_parking
    bears_on: parking, free_parking, outdoors
  mind_your_pockets:
    advice: It gets crowded and pickpockets work there, so keep valuables close.
    cues: pickpockets, full
    bears_on: visits, market, shopping
  ask_for_a_low_floor:
    advice: Rooms are up the stairs, so ask for a low floor and pack light.
    cues: upper_rooms, no_lift | steps
    bears_on: stays, wheelchair
  hard_on_wheels:
    advice: There are stairs and no lift, so call ahead if you have a wheelchair or a stroller.
    cues: no_lift, steps
    bears_on: wheelchair, kids, stays
  use_the_side_entrance:
    advice: The main entrance has steps, so ask for the step-free one.
    cues: side_ramp, entrance_steps
    bears_on: wheelchair
  bring_a_carrier:
    advice: Stairs or rough ground make a stroller hard work, so bring a baby carrier.
    cues: babies, steps | rough_ground
    bears_on: kids
  come_on_the_late_day:
    advice: A visit takes hours and it stays open late on one day, so choose that day for an evening visit.
    cues: late_opening, long_visit | vast
    bears_on: visits, late
  start_early:
    advice: A visit takes hours and it closes early, so start early in the day.
    cues: closes_early, long_visit | vast
    bears_on: visits, park, animals
  take_the_tour:
    advice: Little is explained on the walls, so take the tour or the audio guide.
    cues: few_labels, guided
    bears_on: visits
  plan_a_rest:
    advice: A visit takes hours with nowhere to sit, so wear comfortable shoes and plan a rest.
    cues: no_benches, long_visit | vast
    bears_on: visits, walk
  find_a_toilet_first:
    advice: A visit is long and there are no toilets, so stop on the way.
    cues: no_toilets, long_visit | vast | remote
    bears_on: restrooms, outdoors, kids
  leave_your_bags:
    advice: Large bags are not allowed and cannot be stored, so leave them elsewhere.
    cues: bag_ban, no_lockers
    bears_on: visits, coat_check
  bring_a_van:
    advice: The goods are bulky and they do not deliver, so bring transport and help.
    cues: bulky_goods, no_delivery
    bears_on: shopping, delivery
  # House rules
  bring_a_cover_up:
    advice: Shoulders and knees must be covered, so carry something to put over summer clothes.
    cues: cover_up, hot | swimming
    bears_on: visits, casual_dress
  dress_up:
    advice: There is a dress code and the door enforces it, so dress smartly.
    cues: dress_code, strict_door
    bears_on: casual_dress, casual, upscale, dancing, drinks, dinner
  bring_socks:
    advice: Shoes come off and the floor is hard on bare feet, so bring socks.
    cues: shoes_off, harsh_floor
    bears_on: visits
  bring_id:
    advice: They check ID and turn people away, so bring yours.
    cues: id_check, strict_door
    bears_on: drinks, dancing
  # Work and noise
  come_charged:
    advice: Outlets are few and people work here, so come with a full battery.
    cues: few_outlets | no_outlets, laptops
    unless: many_outlets
    bears_on: work, outlets
  bring_a_hotspot:
    advice: People work here but there is no Wi-Fi to rely on, so bring a hotspot.
    cues: weak_wifi, laptops
    unless: no_signal
    bears_on: work, wifi
  work_off_peak:
    advice: Laptops are welcome only at some times, so check the hours before you come to work.
    cues: laptop_hours, laptops
    bears_on: work
  download_first:
    advice: Neither Wi-Fi nor phone signal can be relied on, so download what you need first.
    cues: no_signal, weak_wifi
    bears_on: work, wifi, stays
  talk_early:
    advice: There is amplified music at night, so come early if you want to talk.
    cues: loudspeakers, night_music
    bears_on: talk
  ask_for_the_quiet_part:
    advice: It gets loud but has a quieter part, so ask to sit there.
    cues: quiet_corner, loud
    bears_on: talk
  # Staying the night
  ask_for_a_back_room:
    advice: Some rooms face a street that is noisy at night, so ask for one at the back.
    cues: street_rooms, night_noise | nightlife
    bears_on: stays, quiet
  pack_earplugs:
    advice: Sound carries and the nights are noisy, so pack earplugs.
    cues: thin_walls | dorms, night_noise
    bears_on: stays, quiet
  pack_an_eye_mask:
    advice: Light gets into the rooms, so pack an eye mask.
    cues: thin_curtains, bright_outside
    bears_on: stays
  bring_a_padlock:
    advice: Rooms are shared and the lockers have no locks, so bring a padlock.
    cues: own_padlock, dorms
    bears_on: stays
  bring_a_towel:
    advice: Towels are not provided, so bring your own.
    cues: no_towels, showers | swimming | dorms
    bears_on: stays, pool, spa, gym
  eat_before_you_arrive:
    advice: There is no food there or nearby, so eat first or bring supplies.
    cues: drinks_only | no_food, no_shops | remote
    bears_on: stays
  ask_for_a_cooled_room:
    advice: It gets hot and only some rooms are air-conditioned, so ask for one of those.
    cues: some_cooled, hot
    bears_on: stays, air_conditioning
  avoid_the_hot_months:
    advice: It gets hot and there is no air conditioning, so ask for a fan or come when it is cooler.
    cues: no_cooling, hot
    bears_on: stays, air_conditioning
  ask_for_a_renovated_room:
    advice: Some rooms are renovated and others dated, so ask for a renovated one.
    cues: new_rooms, old_rooms
    bears_on: stays, clean
  warn_of_a_late_arrival:
    advice: Reception closes at night, so arrange beforehand how to get in if you arrive late.
    cues: desk_closes, late_entry | locked_door | remote
    bears_on: stays
  bring_breakfast:
    advice: Breakfast starts late, so bring your own for an early start.
    cues: late_breakfast, early_starts
    bears_on: stays, breakfast, early
  breakfast_out:
    advice: Breakfast costs a lot extra and there are cafes nearby, so eat out.
    cues: dear_breakfast, cafes_nearby
    bears_on: stays, breakfast, value
  # Children and dogs
  pack_dry_clothes:
    advice: Children get wet here, so pack a towel and dry clothes.
    cues: water_play, small_children
    bears_on: kids, playground, park
  watch_children:
    advice: Children run about near an unfenced hazard, so keep small ones close.
    cues: unfenced, small_children
    bears_on: kids, playground, picnic
  bring_a_booster:
    advice: Small children are welcome but there are no high chairs, so bring a booster seat.
    cues: no_high_chairs, babies | small_children
    bears_on: kids
  bring_children_early:
    advice: Children are welcome only until the evening, so come early with them.
    cues: adults_later, small_children
    bears_on: kids
  keep_a_leash_on:
    advice: There are hazards for a loose dog, so keep yours on a leash.
    cues: dog_hazard | unfenced, dogs
    bears_on: dogs
  pick_fair_weather_for_the_dog:
    advice: Dogs must stay outside, where it can be cold or wet, so pick a fair day.
    cues: dogs_outside, cold | rainy
    bears_on: dogs
