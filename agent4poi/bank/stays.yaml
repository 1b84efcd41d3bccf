# Places to stay, and what they offer. docs/bank.md explains the fields.
affordances:
  campsite:
    label: a campsite
    question: Is it a campsite?
    statement: the place is a campsite
    examples: Level pitches and clean showers, We put our tent by the creek
    words: campsite, campground, camping
    categories: campground, camp site
    is_kind: true
    scene: outing
    covers: hotel
  rv_park:
    label: an RV park
    question: Is it an RV park?
    statement: the place is an RV park
    examples: Full hookups and level pads, Room for our big motorhome
    words: rv park, caravan park, caravan site
    categories: rv park, caravan site
    is_kind: true
    scene: outing
    covers: hotel
  free_breakfast:
    label: breakfast included
    question: Is breakfast included with the room?
    statement: breakfast is included with the room
    examples: Breakfast came with the room, A good free breakfast each morning
    words: free breakfast, breakfast included, complimentary breakfast
    covers: breakfast
  airport_shuttle:
    label: an airport shuttle
    question: Does it have an airport shuttle?
    statement: the place has an airport shuttle
    examples: The shuttle runs every half hour, They drove us to the terminal
    words: airport shuttle, airport transfer, airport pickup
    categories: airport shuttle
  late_checkout:
    label: late checkout
    question: Does it offer late checkout?
    statement: the place offers late checkout
    examples: They let us stay until two, Late checkout was no problem
    words: late checkout, late check-out
  early_checkin:
    label: early check-in
    question: Does it offer early check-in?
    statement: the place offers early check-in
    examples: Our room was ready at ten, They checked us in early
    words: early check-in, early checkin
  front_desk:
    label: a 24-hour front desk
    question: Does it have a 24-hour front desk?
    statement: the place has a 24-hour front desk
    examples: Someone is at the desk all night, Checked in at 3am with no trouble
    words: 24-hour front desk, 24-hour reception, night porter
  room_service:
    label: room service
    question: Does it have room service?
    statement: the place has room service
    examples: Room service came hot and fast, Ordered dinner to the room
    words: room service, in-room dining
  kitchenette:
    label: a kitchenette
    question: Does it have rooms with a kitchenette?
    statement: the place has rooms with a kitchenette
    examples: The room had a stove and fridge, We cooked our own meals
    words: kitchenette, self-catering, in-room kitchen
  family_room:
    label: family rooms
    question: Does it have family rooms?
    statement: the place has family rooms
    examples: The room slept all five of us, Bunks for the kids and a double for us
    words: family room, family suite
  connecting_rooms:
    label: connecting rooms
    question: Does it have connecting rooms?
    statement: the place has connecting rooms
    examples: A door joined our two rooms, They gave us adjoining rooms
    words: connecting rooms, adjoining rooms, interconnecting rooms
  comfortable_beds:
    label: comfortable beds
    question: Does it have comfortable beds?
    statement: the place has comfortable beds
    examples: The bed was heavenly, Great mattress and pillows
    words: comfortable bed, comfy bed
  soundproof_rooms:
    label: soundproof rooms
    question: Does it have soundproof rooms?
    statement: the place has soundproof rooms
    examples: We heard nothing from next door, The windows shut out the street
    words: soundproof rooms, soundproofed, soundproofing
  bathtub:
    label: a bathtub
    question: Does it have rooms with a bathtub?
    statement: the place has rooms with a bathtub
    examples: A deep tub in the bathroom, Had a long bath in our room
    words: bathtub, bath tub, soaking tub
  all_inclusive:
    label: all-inclusive stays
    question: Does it offer all-inclusive stays?
    statement: the place offers all-inclusive stays
    examples: All meals and drinks were included, Never paid for a thing
    words: all-inclusive
  hot_tub:
    label: a hot tub
    question: Does it have a hot tub?
    statement: the place has a hot tub
    examples: Soaked in the hot tub, The jacuzzi was hot and clean
    words: hot tub, jacuzzi, whirlpool bath
  balcony:
    label: a balcony
    question: Does it have a balcony?
    statement: the place has a balcony
    examples: Our room had its own balcony, Sat out on the balcony
    words: balcony
  luggage_storage:
    label: luggage storage
    question: Does it have luggage storage?
    statement: the place has luggage storage
    examples: They held our bags all day, Left our suitcases at the desk
    words: luggage storage, left luggage, bag storage, baggage storage
    categories: luggage storage
  elevator:
    label: an elevator
    question: Does it have an elevator?
    statement: the place has an elevator
    examples: The elevator goes to every floor, Took the lift up to our room
    words: elevator
  guest_laundry:
    label: guest laundry
    question: Does it have guest laundry?
    statement: the place has guest laundry
    examples: Washers and dryers for guests, They washed our clothes overnight
    words: guest laundry, laundry room, laundry facilities
  kids_club:
    label: a kids' club
    question: Does it have a kids' club?
    statement: the place has a kids' club
    examples: The kids club kept them busy, Supervised activities all day
    words: kids club, children's club
