# Drinks, diets, cuisines and common dishes. docs/bank.md explains the fields.
affordances:
  alcohol:
    label: alcohol
    question: Does it serve alcohol?
    without: Is it alcohol-free?
    statement: the place serves alcohol
    opposite: the place does not serve alcohol
    examples: Good beer and wine and cocktails
    words: alcohol, drinks, booze, alcoholic, boozy, licensed, tipple
    signs: beer, wine, cocktail, margarita, bar
    unless: soft drinks, hot drinks, coffee drinks, my drink
    yes_if: {Alcohol: "yes, full bar, beer and wine"}
    no_if: {Alcohol: "no, none"}
    categories: =bar, pub, brewery, wine bar, cocktail bar, sports bar, dive bar, winery, beer bar
    likely: =drink
    suits: friends evening
    topic: drink
    scene: dining
    earliest: 13
    stay_minutes: 45
  full_bar:
    label: a full bar
    question: Does it have a full bar?
    statement: the place has a full bar
    opposite: the place only serves beer and wine
    examples: Full bar with whiskey and mixed drinks
    words: full bar, liquor, spirits, hard liquor, shots
    signs: cocktail, whiskey, tequila, martini, margarita, vodka, gin
    yes_if: {Alcohol: full bar}
    no_if: {Alcohol: "no, none, beer and wine"}
    categories: cocktail bar
    topic: drink
    scene: dining
    covers: alcohol, bar
  cocktails:
    label: cocktails
    question: Does it serve cocktails?
    statement: the place serves cocktails
    opposite: the place only serves beer and wine
    examples: Great cocktails and a strong margarita, The bartender makes excellent drinks
    counterexamples: Beer and wine only, Coffee and sandwiches to go
    words: cocktail, cocktail bar, mixed drinks, mixology, mixologist, speakeasy
    signs: margarita, martini, mojito, negroni, bartender, drinks, full bar, mai tai, bloody mary, old fashioned, tequila, whiskey, gin, vodka, mule
    unless: shrimp cocktail, prawn cocktail, fruit cocktail, soft drinks, fountain drinks
    yes_if: {Alcohol: full bar}
    no_if: {Alcohol: "no, none, beer and wine"}
    categories: cocktail bar, speakeasy, tiki bar
    likely: =bar, lounge, nightlife, steakhouse, pub, hotel, =drink
    unlikely: coffee, fast food, bakery, deli, food truck, juice, sandwich, ice cream, cafe
    goes_with: bar, atmosphere, lively
    topic: drink
    scene: dining
    covers: alcohol, full_bar
    earliest: 14
    stay_minutes: 45
  beer_and_wine:
    label: beer and wine
    question: Does it serve beer and wine?
    statement: the place serves beer and wine
    opposite: the place does not serve alcohol
    words: beer and wine, wine and beer, beer or wine, wine or beer
    signs: beer, wine
    yes_if: {Alcohol: "beer and wine, full bar"}
    no_if: {Alcohol: "no, none"}
    topic: drink
    scene: dining
    covers: alcohol, beer, wine
  beer:
    label: beer
    question: Is it good for beer?
    statement: the place serves beer
    opposite: the place does not serve alcohol
    examples: Great selection of craft beer on tap
    words: beer, craft beer, ale, ipa, pint, lager, brewery, on tap, brewpub, taproom, microbrew, brews, a cold one
    unless: root beer, ginger beer, ginger ale, cold brew
    no_if: {Alcohol: "no, none"}
    likely_if: {Alcohol: "beer and wine, full bar"}
    categories: brewery, pub, beer bar, beer garden, brewpub, gastropub, sports bar
    goes_with: casual, lively
    topic: drink
    scene: dining
    covers: alcohol
  wine:
    label: wine
    question: Is it good for wine?
    statement: the place serves wine
    opposite: the place does not serve alcohol
    examples: Excellent wine list with good wines by the glass
    words: wine, wine bar, wine list, wine tasting, winery, vino, glass of red, glass of white, pinot, chardonnay, merlot, cabernet
    no_if: {Alcohol: "no, none"}
    likely_if: {Alcohol: "beer and wine, full bar"}
    categories: wine bar, winery, wine tasting
    goes_with: atmosphere, conversation
    topic: drink
    scene: dining
    covers: alcohol
  happy_hour:
    label: a happy hour
    question: Does it have a happy hour?
    examples: Great happy hour deals on drinks and appetizers
    words: happy hour, drink specials, drink deals
    signs: half off, half price, hh, specials
    flags: Happy hour
    likely: =bar, nightlife, cocktail bar, sports bar, pub, wine bar, lounge, gastropub, tapas
    unlikely: coffee, fast food, bakery, deli, food truck, juice, sandwich, ice cream
    scene: dining
    covers: alcohol
  byob:
    label: bring your own bottle
    question: Can you bring your own bottle?
    without: Are outside bottles barred?
    statement: you can bring your own wine
    opposite: you cannot bring your own wine
    words: byob, byo, corkage, bring your own, bring our own, bring my own
    flags: BYOB, Corkage
    covers: wine, alcohol, beer
  coffee:
    graded: true
    label: good coffee
    question: Is the coffee good?
    without: Is it a place for something other than coffee?
    statement: the place has good coffee
    opposite: the coffee is bad
    examples: Excellent coffee and a great latte
    words: coffee, espresso, cappuccino, flat white, caffeine, americano, cup of joe, pour over, cold brew
    signs: latte, barista, roast, mocha
    against: burnt, weak, watery
    likely: coffee, cafe
    suits: morning, afternoon
    goes_with: cafe, cozy, service
    scene: dining
    covers: shopping
    earliest: 6
    stay_minutes: 30
  tea:
    words: tea, tea room, teahouse, tea house, afternoon tea, cuppa, tearoom, tea shop
    categories: tea room
    likely: tea
    scene: dining
    covers: shopping
    earliest: 8
    stay_minutes: 45
  bubble_tea:
    words: bubble tea, boba, milk tea
    categories: bubble tea
    scene: dining
    covers: shopping
  juice:
    label: juice and smoothies
    words: juice, smoothie, juice bar
    categories: juice
    scene: dining
    covers: shopping
  dessert:
    label: dessert
    question: Is it good for dessert?
    statement: the place has good desserts
    examples: Save room for the delicious desserts
    words: dessert, sweets, sweet treat, sweet tooth, something sweet, pudding
    signs: cake, pie, cheesecake, ice cream, chocolate, tiramisu
    listed: {Good for: dessert}
    categories: dessert, ice cream, cupcake, gelato, patisserie
    likely: bakery
    scene: dining
    covers: shopping
    earliest: 11
    stay_minutes: 30
  snacks: {words: "snack, nibbles, light bite, small bite, finger food", signs: "appetizer, pastry", likely: "cafe, bakery, tapas", scene: dining}
  vegan:
    label: vegan food
    question: Does it have vegan food?
    statement: the place has vegan options
    words: vegan, plant-based
    yes_if: {Diets: vegan}
    flags: Vegan
    categories: vegan
    likely: vegetarian
    scene: dining
    covers: restaurant
  vegetarian:
    label: vegetarian food
    question: Does it have vegetarian food?
    statement: the place has vegetarian options
    words: vegetarian, veggie, meatless, meat-free, herbivore
    signs: vegan, tofu
    yes_if: {Diets: "vegetarian, vegan"}
    flags: Vegetarian
    categories: vegetarian, vegan
    likely: indian
    scene: dining
    covers: restaurant
    unless: meat is, meat should, meat lover, meat eater, good meat, grilled meat, smoked meat, lots of meat
  gluten_free:
    label: gluten-free food
    question: Does it have gluten-free food?
    statement: the place has gluten-free options
    words: gluten-free, celiac, coeliac, gf, gluten allergy, gluten intolerant, gluten intolerance
    yes_if: {Diets: gluten-free}
    flags: Gluten-free
    categories: gluten-free
    scene: dining
    covers: restaurant
  halal:
    label: halal food
    words: halal
    categories: halal
    yes_if: {Diets: halal}
    flags: Halal
    scene: dining
    covers: restaurant
  kosher: {essential: true, label: kosher food, words: kosher, unless: kosher style, categories: kosher, yes_if: {Diets: kosher}, flags: Kosher, scene: dining, covers: restaurant}
  healthy:
    label: healthy food
    question: Is the food healthy?
    without: Is the food indulgent?
    statement: the food is healthy
    opposite: the food is greasy
    examples: Fresh healthy salads and bowls
    counterexamples: Greasy fried food
    words: healthy, wholesome, nutritious, low calorie, clean eating, something light, light meal
    signs: fresh, salad, organic, vegetables
    against: greasy, oily, fried
    likely: salad, juice, vegan, vegetarian, acai, poke, raw food
    unlikely: fast food, burger, donut, chicken wings, pizza
    scene: dining
    covers: restaurant
  spicy: {label: spicy food, words: "spicy, fiery", signs: "chili, heat", likely: "thai, indian, szechuan", scene: dining, covers: restaurant}
  authentic: {label: authentic cooking, statement: the food is authentic, words: "authentic, the real deal, homestyle", signs: traditional, scene: dining}
  american:
    label: American food
    statement: the place serves American food
    words: american, traditional american, all-american, classic american
    signs: meatloaf, burger
    categories: american
    likely: diner, burger
    is_kind: true
    scene: dining
    covers: restaurant
  asian:
    label: Asian food
    statement: the place serves Asian food
    words: asian
    signs: noodles, dumplings
    categories: asian, chinese, japanese, thai, vietnamese, korean, sushi, ramen, dim sum
    is_kind: true
    scene: dining
    covers: restaurant
  chinese:
    label: Chinese food
    statement: the place serves Chinese food
    words: chinese, cantonese, szechuan, sichuan
    signs: dim sum, chow mein, kung pao
    categories: chinese, cantonese, szechuan, dim sum
    likely: asian fusion
    is_kind: true
    scene: dining
    covers: restaurant
  japanese:
    label: Japanese food
    statement: the place serves Japanese food
    words: japanese, izakaya
    signs: sushi, ramen, tempura
    categories: japanese, sushi, ramen
    is_kind: true
    scene: dining
    covers: restaurant
  thai:
    label: Thai food
    statement: the place serves Thai food
    words: thai
    signs: pad thai, tom yum
    categories: thai
    is_kind: true
    scene: dining
    covers: restaurant
  vietnamese:
    label: Vietnamese food
    statement: the place serves Vietnamese food
    words: vietnamese
    signs: pho
    categories: vietnamese
    is_kind: true
    scene: dining
    covers: restaurant
  korean:
    label: Korean food
    statement: the place serves Korean food
    words: korean
    signs: kimchi, bibimbap
    categories: korean
    is_kind: true
    scene: dining
    covers: restaurant
  indian:
    label: Indian food
    statement: the place serves Indian food
    words: indian
    signs: curry, naan, tandoori
    categories: indian
    is_kind: true
    scene: dining
    covers: restaurant
  mexican:
    label: Mexican food
    statement: the place serves Mexican food
    words: mexican, tex-mex, taqueria
    signs: taco, burrito, enchilada
    categories: mexican, tex-mex, taco
    is_kind: true
    scene: dining
    covers: restaurant
  italian:
    label: Italian food
    statement: the place serves Italian food
    words: italian, trattoria
    signs: pasta, risotto
    categories: italian
    likely: pizza
    is_kind: true
    scene: dining
    covers: restaurant
  french:
    label: French food
    statement: the place serves French food
    words: french
    unless: french toast, french fries, french press, french dip, french onion
    signs: bistro, escargot
    categories: french
    likely: creperie
    is_kind: true
    scene: dining
    covers: restaurant
  spanish:
    label: Spanish food
    statement: the place serves Spanish food
    words: spanish
    signs: paella, tapas
    categories: spanish
    likely: tapas
    is_kind: true
    scene: dining
    covers: restaurant
  greek:
    label: Greek food
    statement: the place serves Greek food
    words: greek
    signs: gyro, souvlaki
    categories: greek
    likely: mediterranean
    is_kind: true
    scene: dining
    covers: restaurant
  mediterranean:
    label: Mediterranean food
    statement: the place serves Mediterranean food
    words: mediterranean
    signs: hummus, falafel
    categories: mediterranean, greek
    likely: middle eastern
    is_kind: true
    scene: dining
    covers: restaurant
  middle_eastern:
    label: Middle Eastern food
    statement: the place serves Middle Eastern food
    words: middle eastern, lebanese, turkish
    signs: falafel, shawarma, kebab
    categories: middle eastern, lebanese, turkish
    likely: mediterranean
    is_kind: true
    scene: dining
    covers: restaurant
  seafood:
    label: seafood
    statement: the place serves seafood
    words: seafood, fish, shellfish
    signs: oyster, shrimp, crab, lobster
    categories: seafood, fish
    likely: sushi
    is_kind: true
    scene: dining
    covers: restaurant
  steak:
    label: steak
    statement: the place serves steak
    words: steak, steakhouse, steak house, ribeye, sirloin, chophouse
    signs: filet
    categories: steakhouse
    is_kind: true
    scene: dining
    covers: restaurant
  barbecue:
    label: barbecue
    statement: the place serves barbecue
    words: barbecue, barbeque, bbq, smokehouse
    signs: brisket, ribs
    categories: barbeque, barbecue, bbq
    is_kind: true
    scene: dining
    covers: restaurant
  sushi:
    label: sushi
    statement: the place serves sushi
    words: sushi, sashimi, sushi bar, nigiri, maki
    signs: roll
    categories: sushi
    likely: japanese
    is_kind: true
    scene: dining
    covers: restaurant
  ramen:
    stay_minutes: 30
    label: ramen
    statement: the place serves ramen
    words: ramen
    categories: ramen
    likely: japanese, noodles
    is_kind: true
    scene: dining
    covers: restaurant
  pizza:
    stay_minutes: 30
    label: pizza
    statement: the place serves pizza
    words: pizza, pizzeria
    signs: slice
    categories: pizza
    likely: italian
    is_kind: true
    scene: dining
    covers: restaurant, shopping
  pasta:
    label: pasta
    statement: the place serves pasta
    words: pasta
    signs: spaghetti, ravioli, linguine, lasagna
    categories: pasta
    likely: italian
    is_kind: true
    scene: dining
    covers: restaurant
  burgers:
    stay_minutes: 30
    label: burgers
    statement: the place serves burgers
    words: burger, hamburger, cheeseburger
    categories: burger
    likely: diner, fast food
    is_kind: true
    scene: dining
    covers: restaurant
  tacos:
    stay_minutes: 30
    label: tacos
    statement: the place serves tacos
    words: taco
    categories: taco
    likely: mexican
    is_kind: true
    scene: dining
    covers: restaurant, shopping
  sandwiches:
    label: sandwiches
    statement: the place serves sandwiches
    words: sandwich, deli, hoagie, panini
    categories: sandwich, deli
    is_kind: true
    scene: dining
    covers: restaurant, shopping
    earliest: 9
    stay_minutes: 20
  tapas:
    label: tapas
    statement: the place serves tapas
    words: tapas, tapas bar, small plates, sharing plates
    categories: tapas
    likely: spanish
    is_kind: true
    scene: dining
    covers: restaurant
  fast_food:
    label: fast food
    statement: the place serves fast food
    words: fast food
    categories: fast food
    is_kind: true
    scene: dining
    covers: restaurant
    earliest: 11
    stay_minutes: 15
  ice_cream:
    label: ice cream
    statement: the place serves ice cream
    words: ice cream, ice cream shop, ice cream parlor, soft serve, sundae
    signs: gelato, scoop
    categories: ice cream, gelato
    likely: dessert
    is_kind: true
    scene: dining
    covers: restaurant, shopping
    earliest: 11
    stay_minutes: 15
  bagels:
    label: bagels
    statement: the place serves bagels
    words: bagel
    categories: bagel
    is_kind: true
    scene: dining
    covers: restaurant, shopping
    earliest: 6
    stay_minutes: 15
  hot_dogs:
    stay_minutes: 30
    label: hot dogs
    statement: the place serves hot dogs
    words: hot dog, corn dog
    categories: hot dog
    is_kind: true
    scene: dining
    covers: restaurant
