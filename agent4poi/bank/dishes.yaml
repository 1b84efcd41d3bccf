# Foods, drinks and features with several names. docs/bank.md explains the fields.
affordances:
  indoor_seating:
    label: indoor seating
    question: Does it have indoor seating?
    statement: the place has indoor seating
    examples: Plenty of tables inside, We ate in the dining room
    words: indoor seating, inside seating, indoor dining, indoor table
  booths:
    label: booths
    question: Does it have booths?
    statement: the place has booths
    examples: We slid into a big booth, Comfy leather booths
    words: booth, booth seating, banquette
  baby_changing:
    label: a baby changing table
    question: Does it have a baby changing table?
    statement: the place has a baby changing table
    examples: A changing table in the restroom, Clean baby change room
    words: baby changing, changing table, diaper changing, nappy changing
  kids_menu:
    label: a children's menu
    question: Does it have a children's menu?
    statement: the place has a children's menu
    examples: The kids menu has good choices, Small plates priced for children
    words: kids menu, children's menu, kids meal
  buffet:
    label: a buffet
    question: Does it have a buffet?
    statement: the place has a buffet
    examples: A huge buffet spread, Went back to the buffet three times
    words: buffet, smorgasbord
    categories: buffet
  tasting_menu:
    label: a tasting menu
    question: Does it have a tasting menu?
    statement: the place has a tasting menu
    examples: Seven courses and each a delight, The tasting menu is worth it
    words: tasting menu, degustation
  set_menu:
    label: a set menu
    question: Does it have a set menu?
    statement: the place has a set menu
    examples: Three courses for one price, The prix fixe is a bargain
    words: set menu, prix fixe, fixed-price menu
  mocktails:
    label: mocktails
    question: Does it serve mocktails?
    statement: the place serves mocktails
    examples: Creative zero-proof drinks, The mocktails are as good as the real thing
    words: mocktail, non-alcoholic cocktail, virgin cocktail
    scene: dining
  whiskey:
    label: whiskey
    question: Does it serve whiskey?
    statement: the place serves whiskey
    examples: A long whiskey list, Tried a flight of single malts
    words: whiskey, whisky, whiskey bar
    categories: whiskey bar
    scene: dining
    covers: alcohol
  sparkling_wine:
    label: sparkling wine
    question: Does it serve sparkling wine?
    statement: the place serves sparkling wine
    examples: A glass of bubbly to start, Good list of sparkling wines
    words: sparkling wine, bubbly
    categories: champagne bar
    scene: dining
    covers: wine, alcohol
  hot_chocolate:
    topic: dish
    label: hot chocolate
    question: Does it serve hot chocolate?
    statement: the place serves hot chocolate
    examples: Thick rich hot chocolate, Cocoa topped with marshmallows
    words: hot chocolate, hot cocoa, drinking chocolate
    scene: dining
  milkshakes:
    topic: dish
    label: milkshakes
    question: Does it serve milkshakes?
    statement: the place serves milkshakes
    examples: Thick hand-spun shakes, The vanilla milkshake is great
    words: milkshake, milk shake, thickshake
    scene: dining
  fries:
    topic: dish
    label: fries
    question: Does it serve fries?
    statement: the place serves fries
    examples: Crispy golden fries, The hand-cut chips are great
    words: fries, french fries, frites
    scene: dining
  wings:
    topic: dish
    label: chicken wings
    question: Does it serve chicken wings?
    statement: the place serves chicken wings
    examples: Crispy wings with great sauces, Wing night is a bargain
    words: chicken wings, wings, buffalo wings, hot wings
    categories: chicken wings
    scene: dining
  fish_and_chips:
    topic: dish
    label: fish and chips
    question: Does it serve fish and chips?
    statement: the place serves fish and chips
    examples: Crisp batter and flaky cod, Proper chips with mushy peas
    words: fish and chips, chippy, chip shop, fish n chips
    categories: fish and chips, fish chips
    scene: dining
  donuts:
    topic: dish
    label: donuts
    question: Does it serve donuts?
    statement: the place serves donuts
    examples: Warm glazed donuts, Fresh doughnuts every morning
    words: donut, doughnut, donut shop
    categories: donut
    scene: dining
  pancakes:
    topic: dish
    label: pancakes
    question: Does it serve pancakes?
    statement: the place serves pancakes
    examples: A fluffy stack of pancakes, Hotcakes with real maple syrup
    words: pancake, hotcakes, pancake house
    categories: pancake
    scene: dining
  dumplings:
    topic: dish
    label: dumplings
    question: Does it serve dumplings?
    statement: the place serves dumplings
    examples: Juicy handmade dumplings, The potstickers are perfectly crisp
    words: dumpling, potstickers, dumpling house
    categories: dumpling
    scene: dining
  noodles:
    topic: dish
    label: noodles
    question: Does it serve noodles?
    statement: the place serves noodles
    examples: Springy noodles in rich broth, A big bowl of noodles
    words: noodle, noodle bar, noodle house
    categories: noodle
    scene: dining
  kebab:
    topic: dish
    label: kebabs
    question: Does it serve kebabs?
    statement: the place serves kebabs
    examples: Juicy kebabs off the grill, A huge doner with garlic sauce
    words: kebab, kabob, kebap, doner
    categories: kebab
    scene: dining
  sunday_roast:
    topic: dish
    label: a Sunday roast
    question: Does it serve a Sunday roast?
    statement: the place serves a Sunday roast
    examples: Roast beef with huge Yorkshire puddings, Crisp roast potatoes and gravy
    words: sunday roast, roast dinner, carvery
    scene: dining
