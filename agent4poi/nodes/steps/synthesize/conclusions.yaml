# Step 4's rules for the embedded reasoner. docs/bank.md explains the fields.
cues:
  cramped:
    statements: the place is small and cramped, the tables are close together, the place has few seats
    words: >-
      cramped, tightly, closely, squeezed, crammed, wedged, jammed, tiny, narrow, elbow, inches, close together, touching, barely, handful,
      few tables, few seats, few stools, shoulder to shoulder, back to back, packed together, tight, pushed together, small room, small dining room,
      snug, clustered, hardly an aisle, packed, densely, crowded, squashed, squished, crowd, shoehorned, poky, compact, pocket-sized,
      minuscule, cubbyhole, sliver, side by side, end to end, edge to edge, butts, abut, brush, bump, overlap, knees, no room, little room,
      little space, no space, gap, aisle, so close, so near
    unless: tiny portion, tiny bit, tiny plate, inches of, handful of, barely cooked, barely warm, barely any flavor, tight budget
  full:
    statements: the place is very busy, it is hard to get a table, the place is crowded
    words: >-
      full, packed, busy, crowded, wait, waited, line, queue, sold out, sells out, fills, turned away, turning, every table, every seat, free table,
      empty seat, empty table, slammed, mobbed, rammed, capacity, heaving, taken, jammed, spare, standing room,
      filled, fill up, booked, run out, overflowing, swamped, thronged, bursting, crammed, chock-a-block, occupied,
      open table, open seat, vacant, waitlist, out the door, wall to wall
    unless: >-
      full bar, full of, packed with, full menu, full service, full meal, full order, full size, full price, so full, too full, lot full,
      lot is full, wait staff, can't wait, cannot wait, no wait, no line, not busy, not crowded, never busy, never crowded, taken care,
      at every seat, at every table, on every table, by every table, to every table, under every table
  unshaded:
    statements: the place is outdoors with no shade, the seats are in the sun
    words: no shade, unshaded, full sun, direct sun, exposed, no umbrellas, no trees, treeless, without shade, no awning, open sky, no cover, no canopy
  hot:
    statements: it gets very hot
    words: bakes, baking, scorching, sweltering, hot, roasting, heat, sunburn, sunburned, oven, boiling, blazing
  open_air:
    statements: the seating is outdoors, the place is outdoors
    words: open-air, uncovered, no roof, outdoor, outside, terrace, rooftop, deck, patio, exposed, courtyard, picnic tables
  cold:
    statements: it gets cold or windy
    words: cold, chilly, windy, freezing, fog, breeze, shivering, gusts, temperature drops
  only_outdoors:
    statements: there is no indoor seating
    words: no indoor, no inside, nowhere inside, no seating inside, no seats inside, takeaway only, no shelter, rain, rains
  steps:
    statements: there are stairs
    words: stairs, steps, staircase, stairway, flight, upstairs, basement
  no_lift:
    statements: there is no elevator or ramp, the elevator is broken
    words: lift, elevator, ramp, only way
  little_parking:
    statements: there is little parking
    words: parking, car park, spaces, lot, double yellow
  remote:
    statements: the place is far from town, there is no public transport
    words: remote, isolated, no bus, last bus, miles from, middle of nowhere, no taxi, far from, rural, dirt road
  cash_only:
    statements: the place is cash only
    words: cash
  no_atm:
    statements: there is no ATM nearby
    words: atm, cash machine, cashpoint, bank
  few_outlets:
    statements: there are few power outlets
    words: outlet, socket, plug
  laptops:
    statements: people work on laptops
    words: laptop, students, remote workers
  loudspeakers:
    statements: there are speakers or a stage
    words: speaker, stage, amplifier, amp, drum kit, dj booth, subwoofer
  night_music:
    statements: there is music in the evening
    words: band, dj, live music, gig, karaoke, open mic
  street_rooms:
    statements: the rooms face the street
    words: windows, facing, faces, overlook, above, balconies
  night_noise:
    statements: it is noisy at night
    words: until 2, until 3, all night, closing time, nightclub, traffic, trains, trucks, bars
  rough_ground:
    statements: the path is steep or rough
    words: steep, rocky, uneven, gravel, cobbles, cobblestone, dirt, unpaved, roots, boulders
  slippery:
    statements: it gets muddy or slippery
    words: muddy, mud, slippery, slick, puddles
  unlit:
    statements: there are no lights
    words: unlit, no lights, no lamps, no lighting, no streetlights, pitch dark, pitch black
  after_dark:
    statements: people come at sunset or at night
    words: sunset, dusk, after dark, stargazing, night
  unfenced:
    statements: there is open water or a drop or a road with no fence
    words: unfenced, no fence, no railing, no barrier, cliff, edge, open water, no gate
  small_children:
    statements: children run around
    words: toddler, kids, children
  small_batch:
    statements: there is only a small amount of food on display
    words: small display, single tray, few trays, small case, one tray, small batch, nearly empty, half empty, one rack, small oven
conclusions:
  book_ahead:
    advice: Seats are few and it often fills up, so book ahead or come early.
    cues: cramped, full
    bears_on: >-
      groups, big_party, reservations, no_wait, uncrowded, celebration, dinner, lunch, brunch, breakfast, romantic, restaurant, business, work,
      bar, cafe, cocktails, wine
  avoid_midday:
    advice: There is little shade and it gets hot, so go early or late in the day.
    cues: unshaded, hot
    bears_on: outdoor_seating, rooftop, shade, picnic, walk, playground, park, beach, kids, dogs, lunch
  bring_a_layer:
    advice: You would be outdoors and it turns cold, so bring a warm layer.
    cues: open_air, cold
    bears_on: outdoor_seating, rooftop, view, waterfront, romantic, picnic
  check_the_weather:
    advice: The seats are outdoors with nowhere to shelter, so check the forecast.
    cues: open_air, only_outdoors
    bears_on: outdoor_seating, rainy_day, lunch
  hard_on_wheels:
    advice: There are stairs and no way around them, so it is hard with a wheelchair or a stroller.
    cues: steps, no_lift
    bears_on: wheelchair, kids, hotel
  leave_the_car:
    advice: Parking is scarce and it gets busy, so come early or leave the car.
    cues: little_parking, full
    bears_on: parking, free_parking
  bring_cash:
    advice: It takes only cash and there is none to be had nearby, so bring some.
    cues: cash_only, no_atm
    bears_on: cards, cheap, market
  come_charged:
    advice: Outlets are few and many people work here, so come with a full battery.
    cues: few_outlets, laptops
    bears_on: work, outlets
  talk_early:
    advice: The seats are near the speakers and there is music at night, so come early if you want to talk.
    cues: loudspeakers, night_music
    bears_on: quiet, conversation, romantic, business
  ask_for_a_back_room:
    advice: Some rooms face a street that is noisy at night, so ask for one at the back.
    cues: street_rooms, night_noise
    bears_on: hotel, hostel
  wear_boots:
    advice: The ground is rough and gets slippery, so wear sturdy shoes.
    cues: rough_ground, slippery
    bears_on: walk, park, view
  bring_a_light:
    advice: People stay until dark and the way is unlit, so bring a light.
    cues: unlit, after_dark
    bears_on: walk, view, park, beach
  watch_children:
    advice: Children run about near an unfenced hazard, so keep small ones close.
    cues: unfenced, small_children
    bears_on: kids, playground, picnic
  come_before_it_sells_out:
    advice: They make little and it is in demand, so come early.
    cues: small_batch, full
    bears_on: bakery, dessert, breakfast
  plan_the_way_back:
    advice: It is remote and people stay until dark, so arrange your way back first.
    cues: remote, after_dark
    bears_on: view, late, walk
