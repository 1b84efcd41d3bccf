# Kinds of venue. docs/bank.md explains the fields.
affordances:
  restaurant:
    label: a place to eat
    question: Is it a place to eat?
    without: Is it something other than a restaurant?
    statement: the place serves food
    examples: A restaurant with a full menu
    words: restaurant, eatery, eat, meal, dine, dining, a bite, bistro, hungry, grub
    signs: food, menu
    categories: restaurant, =eat, diner, fast food, food truck, bistro
    likely: cafe, deli, bakery, gastropub
    is_kind: true
    category_suffices: true
    goes_with: great_food, service
    scene: dining
    earliest: 11
    stay_minutes: 45
  cafe:
    label: a café
    question: Is it a café?
    without: Is it something other than a café?
    statement: the place is a cafe
    examples: A coffee shop with espresso and pastries
    words: cafe, coffee shop, coffeehouse, coffee house, coffee place, coffee spot, coffeeshop, espresso bar, caff
    categories: cafe, coffee, tea room, coffeehouse
    likely: bakery
    is_kind: true
    goes_with: coffee, cozy, service
    scene: dining
    covers: shopping
    earliest: 6
    stay_minutes: 30
  roastery:
    label: a coffee roastery
    question: Does it roast its own coffee?
    statement: the place roasts its own coffee
    words: >-
      roastery, roaster, coffee roastery, coffee roaster, roasts its own, roast their own, roasts their own, own beans,
      roasts its own beans, roast their own beans, roasts their own beans, roast their own coffee, roasts its own coffee
    categories: roastery, roaster
    is_kind: true
    scene: dining
    covers: coffee, cafe
  bakery:
    label: a bakery
    question: Is it a bakery?
    statement: the place sells fresh bread and pastries
    words: bakery, pastry, baked goods, patisserie, fresh bread, bakeshop, baker
    signs: croissant, bread, muffin, scone
    categories: bakery, patisserie
    is_kind: true
    goes_with: coffee
    scene: dining
    covers: shopping
    earliest: 6
    stay_minutes: 15
  diner:
    stay_minutes: 30
    label: a diner
    question: Is it a diner?
    statement: the place is a diner
    words: diner, greasy spoon, luncheonette
    categories: diner
    is_kind: true
    scene: dining
    covers: restaurant
  bar:
    label: a bar
    question: Is it a bar?
    without: Is it something other than a bar?
    statement: the place is a bar
    examples: A bar with good drinks and friendly bartenders
    words: bar, lounge, watering hole, saloon
    unless: salad bar, salsa bar, sushi bar, juice bar, espresso bar, raw bar, oyster bar, bar crawl
    categories: =bar, pub, cocktail bar, wine bar, sports bar, dive bar, beer bar, lounge, rooftop bar
    likely: brewery, nightlife, =drink
    is_kind: true
    goes_with: atmosphere, lively, late
    scene: dining
    covers: alcohol
    earliest: 13
    stay_minutes: 45
  pub:
    label: a pub
    question: Is it a pub?
    without: Is it something other than a pub?
    statement: the place is a pub
    words: pub, tavern, alehouse, gastropub, taphouse, public house, boozer
    categories: pub, gastropub, brewpub, tavern
    likely: beer bar, brewery
    is_kind: true
    goes_with: beer, casual, lively
    scene: dining
    covers: bar, alcohol
    earliest: 12
    stay_minutes: 45
  sports_bar:
    label: a sports bar
    question: Is it a sports bar?
    statement: the place is a sports bar
    words: sports bar, sports pub
    categories: sports bar
    is_kind: true
    goes_with: tv, beer, lively
    scene: dining
    covers: bar, alcohol
  music_venue:
    label: a music venue
    question: Is it a music venue?
    statement: the place is a live music venue
    words: music venue, concert hall, concert venue, music hall
    categories: music venue, concert hall
    likely_if: {Music: live}
    is_kind: true
    covers: live_music, music
  museum:
    label: a museum
    question: Is it a museum?
    without: Is it something other than a museum?
    statement: the place is a museum
    examples: A museum with a fine collection and exhibits
    words: museum, exhibit, exhibition
    signs: collection
    categories: museum
    likely: gallery, =see
    is_kind: true
    goes_with: worth_visiting, uncrowded, value
    scene: outing
    earliest: 8
    stay_minutes: 60
  art:
    label: art
    question: Is it a place to see art?
    statement: the place shows art
    examples: A gallery with paintings and sculpture
    words: art, gallery, art gallery, painting, sculpture, artwork, mural
    unless: latte art, state of the art, martial art, art deco, arts and entertainment
    categories: gallery, art museum
    likely: museum, =see
    goes_with: worth_visiting, free_entry, quiet
    scene: outing
    earliest: 8
    stay_minutes: 45
  history:
    label: history
    question: Is it of historical interest?
    statement: the place is historic
    words: history, historic, historical, heritage, monument, landmark
    signs: century, built in, oldest
    categories: landmark, historical, history, monument
    likely: museum, =see
    goes_with: worth_visiting
  sights:
    label: a sight
    question: Is it a sight to see?
    statement: the place is a tourist attraction
    words: sightseeing, sights, attraction, things to see, something to see
    categories: =see, landmark, museum, attraction, viewpoint
    is_kind: true
    goes_with: worth_visiting, view, free_entry
    scene: outing
  entertainment:
    label: entertainment
    question: Is it a place for arts or entertainment?
    statement: the place offers shows or entertainment
    words: arts and entertainment, entertainment, things to do, something to do, activity
    categories: entertainment, =do, theater, theatre, cinema, bowling, arcade
    is_kind: true
    scene: outing
    unless: something to do with
  park:
    label: a park
    question: Is it a park or garden?
    without: Is it something other than a park?
    statement: the place is a park
    examples: A green park with lawns and trees
    words: park, garden, green space, botanical garden, greenery, nature
    unless: to park, car park, beer garden, can park
    categories: =park, =garden, botanical garden, dog park, state park, nature reserve
    likely: playground, hiking
    is_kind: true
    goes_with: walk, view, picnic, uncrowded
    scene: outing
    earliest: 7
  playground:
    label: a playground
    question: Does it have a playground?
    words: playground, play area, swings, play structure, jungle gym, slides
    categories: playground
    goes_with: kids, shade, restrooms
    scene: outing
    covers: kids
  beach:
    label: a beach
    question: Is it a beach?
    statement: the place is a beach
    words: beach, sandy beach
    unless: beach equipment
    categories: beach
    is_kind: true
    goes_with: view, uncrowded, parking, walk
    scene: outing
  animals:
    label: animals to see
    question: Is it a place to see animals?
    statement: you can see animals at the place
    words: zoo, aquarium, wildlife, see animals
    categories: zoo, aquarium
    goes_with: kids, worth_visiting
    scene: outing
  hotel:
    label: a place to stay
    question: Is it a place to stay the night?
    without: Is it something other than a hotel?
    statement: the place is a hotel
    examples: Comfortable rooms and beds for the night
    words: hotel, motel, inn, lodging, accommodation, guesthouse, bed and breakfast, place to stay, somewhere to stay, place to sleep, somewhere to sleep, resort
    signs: rooms
    categories: =hotel, motel, hostel, =sleep, bed and breakfast, resort, guest house, vacation rental
    is_kind: true
    category_suffices: true
    goes_with: clean, service, quiet, value
    scene: outing
  hostel:
    label: a hostel
    question: Is it a hostel?
    statement: the place is a hostel
    words: hostel, dorm, backpacker
    categories: hostel
    likely: =sleep
    is_kind: true
    goes_with: clean, cheap, service
    scene: outing
    covers: hotel
  shopping:
    label: a shop
    question: Is it a place to shop?
    without: Is it something other than a shop?
    statement: the place is a shop
    words: shopping, shop, store, boutique, mall, retail, browse, buy
    unless: coffee shop, sandwich shop, taco shop, donut shop
    categories: shopping, =buy, store, boutique
    is_kind: true
    goes_with: worth_visiting, service, value
    scene: outing
  gifts:
    label: gifts
    question: Does it sell gifts?
    statement: the place sells gifts
    words: gift, gift shop, souvenir, presents for, a present, trinket, keepsake
    unless: gift card, gift certificate
    categories: gift, souvenir
    is_kind: true
    scene: outing
    covers: shopping
  clothes:
    label: clothes
    question: Does it sell clothes?
    statement: the place sells clothes
    words: clothes, clothing, fashion, apparel, outfit
    categories: fashion, clothing
    is_kind: true
    scene: outing
    covers: shopping
  books:
    label: a bookshop
    question: Is it a bookshop?
    statement: the place sells books
    words: bookshop, bookstore, book shop, book store, bookseller, buy books, used books, browse books
    categories: bookstore, =book, bookshop
    is_kind: true
    goes_with: cozy, service
    scene: outing
    covers: shopping
  market:
    label: a market
    question: Is it a market?
    statement: the place is a market
    words: market, farmers market, flea market
    categories: farmers market, flea market, public market, =market
    is_kind: true
    scene: outing
    covers: shopping
    earliest: 7
    stay_minutes: 30
  groceries:
    label: groceries
    question: Does it sell groceries?
    statement: the place sells groceries
    words: grocery, supermarket, grocery store, grocer
    categories: grocery, supermarket
    is_kind: true
    scene: outing
    covers: shopping
  library:
    label: a library
    question: Is it a library?
    statement: the place is a library
    words: library
    categories: library
    is_kind: true
    goes_with: quiet, work, wifi
    scene: outing
  cinema:
    label: films
    question: Does it show films?
    statement: the place shows movies
    words: cinema, movie, film, movie theater
    categories: cinema, movie theater
    is_kind: true
    scene: outing
    earliest: 12
  theatre:
    label: stage shows
    question: Does it put on stage shows?
    statement: the place puts on plays or shows
    words: theater, theatre, a play, musical, stage show, see a show
    categories: performing arts, theater, theatre
    is_kind: true
    scene: outing
    earliest: 12
  spa:
    label: a spa
    question: Is it a spa?
    statement: the place has a spa
    words: spa, massage, sauna, pampering, pampered
    categories: day spa, massage, =spa, sauna
    goes_with: quiet, clean, service
    scene: outing
  gym:
    label: a gym
    question: Does it have a gym?
    words: gym, workout, work out, fitness, exercise, lift weights
    categories: gym, fitness
    scene: outing
