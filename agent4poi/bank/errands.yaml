# Kinds of shop and service. docs/bank.md explains the fields.
affordances:
  pharmacy:
    label: a pharmacy
    question: Is it a pharmacy?
    statement: the place is a pharmacy
    examples: The pharmacist filled my prescription fast, Well stocked with cold medicine
    words: pharmacy, drugstore, drug store, chemist
    categories: pharmacy, drugstore, chemist
    is_kind: true
    scene: outing
    covers: shopping
    stay_minutes: 10
  bank:
    label: a bank
    question: Is it a bank?
    statement: the place is a bank
    examples: The tellers are helpful, Opened a checking account here
    words: bank branch, credit union, building society
    categories: =bank, credit union
    is_kind: true
    scene: outing
    earliest: 8
    stay_minutes: 15
  atm:
    label: a cash machine
    question: Does it have a cash machine?
    statement: the place has a cash machine
    examples: There is an ATM by the door, Took out money at the cash machine
    words: atm, cash machine, cashpoint, cash dispenser
    categories: atm
  currency_exchange:
    label: a currency exchange
    question: Is it a currency exchange?
    statement: the place is a currency exchange
    examples: Fair rates and no commission, Changed my euros here
    words: currency exchange, bureau de change, money changer
    categories: currency exchange, bureau de change
    is_kind: true
    scene: outing
    stay_minutes: 10
  post_office:
    label: a post office
    question: Is it a post office?
    statement: the place is a post office
    examples: Mailed a package with no line, Bought stamps at the counter
    words: post office
    categories: post office, shipping center
    is_kind: true
    scene: outing
    earliest: 8
    stay_minutes: 15
  laundromat:
    label: a laundromat
    question: Is it a laundromat?
    statement: the place is a laundromat
    examples: Plenty of washers and dryers, Did three loads in an hour
    words: laundromat, launderette, laundrette, coin laundry
    categories: laundromat, =laundry
    is_kind: true
    scene: outing
    stay_minutes: 60
  dry_cleaner:
    label: a dry cleaner
    question: Is it a dry cleaner?
    statement: the place is a dry cleaner
    examples: They got the stain out of my suit, Shirts came back perfectly pressed
    words: dry cleaner, dry cleaning
    categories: dry cleaning, dry cleaner
    is_kind: true
    scene: outing
    earliest: 7
    stay_minutes: 10
  tailor:
    label: a tailor
    question: Is it a tailor?
    statement: the place is a tailor
    examples: Hemmed my pants in a day, The dress fits perfectly now
    words: tailor, seamstress, alterations, dressmaker
    categories: tailor, alterations, dressmaker
    is_kind: true
    scene: outing
  shoe_repair:
    label: a shoe repair shop
    question: Is it a shoe repair shop?
    statement: the place is a shoe repair shop
    examples: Resoled my boots like new, Fixed a broken heel while I waited
    words: shoe repair, shoe mender, shoe repairer
    categories: shoe repair, shoemaker
    is_kind: true
    scene: outing
  locksmith:
    label: a locksmith
    question: Is it a locksmith?
    statement: the place is a locksmith
    examples: Cut two spare keys in minutes, Got me back into my apartment
    words: locksmith, key cutting, key cutter
    categories: locksmith, key cutter
    is_kind: true
    scene: outing
  barber:
    label: a barber
    question: Is it a barber?
    statement: the place is a barber
    examples: Best fade I have had, A sharp cut and beard trim
    words: barber, barbershop, barber shop
    categories: barber
    is_kind: true
    scene: outing
    earliest: 8
    stay_minutes: 30
  hair_salon:
    label: a hair salon
    question: Is it a hair salon?
    statement: the place is a hair salon
    examples: My stylist nailed the color, Great cut and blow dry
    words: hair salon, hairdresser, hair stylist, hairstylist
    categories: hair salon, hairdresser, hair stylist
    is_kind: true
    scene: outing
    earliest: 8
    stay_minutes: 60
  nail_salon:
    label: a nail salon
    question: Is it a nail salon?
    statement: the place is a nail salon
    examples: My gel manicure lasted weeks, A careful pedicure
    words: nail salon, nail bar, manicure, pedicure
    categories: nail salon, nail technician
    is_kind: true
    scene: outing
    earliest: 9
    stay_minutes: 45
  tattoo:
    label: a tattoo studio
    question: Is it a tattoo studio?
    statement: the place is a tattoo studio
    examples: My artist did beautiful line work, The tattoo healed perfectly
    words: tattoo studio, tattoo parlor, tattoo parlour, tattoo shop, tattoo
    categories: tattoo
    is_kind: true
    scene: outing
    earliest: 10
  dentist:
    label: a dentist
    question: Is it a dentist?
    statement: the place is a dentist
    examples: A painless filling, The hygienist was gentle
    words: dentist, dental clinic, dental office, dental surgery
    categories: dentist, dentistry
    is_kind: true
    scene: outing
    earliest: 8
    stay_minutes: 45
  clinic:
    label: a medical clinic
    question: Is it a medical clinic?
    statement: the place is a medical clinic
    examples: Saw a doctor within twenty minutes, The nurse was kind
    words: medical clinic, urgent care, walk-in clinic, doctor's office
    categories: urgent care, medical center, =clinic, =doctor, walk-in clinic
    is_kind: true
    scene: outing
  optician:
    label: an optician
    question: Is it an optician?
    statement: the place is an optician
    examples: A thorough eye exam, Great range of frames
    words: optician, optometrist, eyewear store
    categories: optician, optometrist, eyewear
    is_kind: true
    scene: outing
    earliest: 9
    stay_minutes: 30
  vet:
    label: a vet
    question: Is it a vet?
    statement: the place is a vet
    examples: They took great care of our cat, The vet explained every option
    words: veterinarian, veterinary clinic, animal hospital
    categories: veterinarian, veterinary
    is_kind: true
    scene: outing
  gas_station:
    label: a gas station
    question: Is it a gas station?
    statement: the place is a gas station
    examples: Cheapest gas around, The pumps all work
    words: gas station, petrol station, filling station
    categories: gas station, =fuel
    is_kind: true
    scene: outing
    stay_minutes: 10
  ev_charging:
    label: electric car charging
    question: Does it have electric car charging?
    statement: the place has electric car charging
    examples: Charged the car while we ate, Two fast chargers in the lot
    words: ev charging, ev charger, electric car charging
    categories: ev charging station, charging station
  car_repair:
    label: a car repair shop
    question: Is it a car repair shop?
    statement: the place is a car repair shop
    examples: An honest mechanic, Fixed my brakes the same day
    words: car repair, auto repair, auto shop, car mechanic
    categories: auto repair, car repair
    is_kind: true
    scene: outing
    earliest: 7
  car_wash:
    label: a car wash
    question: Is it a car wash?
    statement: the place is a car wash
    examples: The car came out spotless, Free vacuums after the wash
    words: car wash, carwash
    categories: car wash
    is_kind: true
    scene: outing
    stay_minutes: 20
  car_rental:
    label: a car rental agency
    question: Is it a car rental agency?
    statement: the place is a car rental agency
    examples: Picked up the rental in minutes, No hidden charges on the hire
    words: car rental, car hire, rental car, hire car
    categories: car rental
    is_kind: true
    scene: outing
  bike_shop:
    label: a bike shop
    question: Is it a bike shop?
    statement: the place is a bike shop
    examples: Tuned up my bike overnight, Good range of road bikes
    words: bike shop, bicycle shop, cycle shop, bike repair
    categories: =bike, bike repair, =bicycle, bike shop
    is_kind: true
    scene: outing
    covers: shopping
  phone_repair:
    label: a phone repair shop
    question: Is it a phone repair shop?
    statement: the place is a phone repair shop
    examples: Replaced my screen in an hour, They saved my soaked phone
    words: phone repair, cell phone repair, mobile phone repair
    categories: phone repair
    is_kind: true
    scene: outing
  print_shop:
    label: a print shop
    question: Is it a print shop?
    statement: the place is a print shop
    examples: Printed my posters the same day, Cheap color copies
    words: print shop, copy shop, printing service
    categories: printing service, copyshop
    is_kind: true
    scene: outing
    earliest: 8
    stay_minutes: 15
  florist:
    label: a florist
    question: Is it a florist?
    statement: the place is a florist
    examples: A gorgeous bouquet, The flowers lasted two weeks
    words: florist, flower shop
    categories: florist
    is_kind: true
    scene: outing
    covers: shopping
    earliest: 8
    stay_minutes: 15
  hardware_store:
    label: a hardware store
    question: Is it a hardware store?
    statement: the place is a hardware store
    examples: They had the exact screw I needed, Good range of tools and paint
    words: hardware store, hardware shop, ironmonger, diy store
    categories: hardware, doityourself
    is_kind: true
    scene: outing
    covers: shopping
    earliest: 7
    stay_minutes: 20
  garden_center:
    label: a garden center
    question: Is it a garden center?
    statement: the place is a garden center
    examples: Healthy plants and good advice, Great choice of shrubs and pots
    words: garden center, garden centre, plant nursery, plant shop
    categories: garden centre, gardening
    is_kind: true
    scene: outing
    covers: shopping
    earliest: 8
  pet_store:
    label: a pet store
    question: Is it a pet store?
    statement: the place is a pet store
    examples: Good range of pet food, Picked up a leash and treats
    words: pet store, pet shop, pet supplies
    categories: pet store, =pet
    is_kind: true
    scene: outing
    covers: shopping
  toy_store:
    label: a toy store
    question: Is it a toy store?
    statement: the place is a toy store
    examples: Shelves of toys and puzzles, Found a lovely wooden train
    words: toy store, toy shop, toyshop
    categories: =toy, toy store
    is_kind: true
    scene: outing
    covers: shopping
    earliest: 9
  record_store:
    label: a record store
    question: Is it a record store?
    statement: the place is a record store
    examples: Crates of used vinyl, Found a rare LP
    words: record store, record shop, vinyl records
    categories: vinyl record
    is_kind: true
    scene: outing
    covers: shopping
    earliest: 10
  thrift_store:
    label: a thrift store
    question: Is it a thrift store?
    statement: the place is a thrift store
    examples: Great second-hand finds, Racks of donated clothes
    words: thrift store, thrift shop, charity shop, second-hand shop, secondhand store, consignment store
    categories: thrift store, second hand, =charity, consignment
    is_kind: true
    scene: outing
    covers: shopping
    earliest: 9
  vintage_clothes:
    label: a vintage clothes shop
    question: Is it a vintage clothes shop?
    statement: the place is a vintage clothes shop
    examples: Racks of seventies dresses, Found a perfect old leather jacket
    words: vintage clothes, vintage clothing, vintage shop, vintage store
    categories: vintage
    is_kind: true
    scene: outing
    covers: clothes, shopping
    earliest: 10
  antiques:
    label: an antique shop
    question: Is it an antique shop?
    statement: the place is an antique shop
    examples: Full of old furniture and silver, Found a Victorian clock
    words: antique, antique shop, antique store, antique dealer
    categories: antique
    is_kind: true
    scene: outing
    covers: shopping
    earliest: 9
  shoe_store:
    label: a shoe store
    question: Is it a shoe store?
    statement: the place is a shoe store
    examples: They measured my feet, Lots of boots and sneakers
    words: shoe store, shoe shop, footwear
    categories: shoe store, =shoe
    is_kind: true
    scene: outing
    covers: shopping
    earliest: 9
  jewelry:
    label: a jewelry store
    question: Is it a jewelry store?
    statement: the place is a jewelry store
    examples: Beautiful rings and necklaces, They resized my ring
    words: jewelry, jewellery, jeweler, jeweller, jewelry store
    categories: jewelry
    is_kind: true
    scene: outing
    covers: shopping
    earliest: 9
  electronics:
    label: an electronics store
    question: Is it an electronics store?
    statement: the place is an electronics store
    examples: Good prices on laptops and cables, Staff know their gadgets
    words: electronics, electronics store, electronics shop, computer store
    categories: electronics, =computer
    is_kind: true
    scene: outing
    covers: shopping
    earliest: 9
  furniture:
    label: a furniture store
    question: Is it a furniture store?
    statement: the place is a furniture store
    examples: A big showroom of sofas, Our table arrived on time
    words: furniture store, furniture shop
    categories: furniture
    is_kind: true
    scene: outing
    covers: shopping
    earliest: 9
  sporting_goods:
    label: a sporting goods store
    question: Is it a sporting goods store?
    statement: the place is a sporting goods store
    examples: Everything for camping and running, Got fitted for a racket
    words: sporting goods, sports shop, sports store, outdoor gear
    categories: sporting goods, outdoor gear
    is_kind: true
    scene: outing
    covers: shopping
    earliest: 9
  art_supplies:
    label: an art and craft supply store
    question: Is it an art and craft supply store?
    statement: the place is an art and craft supply store
    examples: Every paint and brush you could want, Good range of canvas
    words: art supplies, art supply store, craft store, craft shop
    categories: art supplies, =craft
    is_kind: true
    scene: outing
    covers: shopping
    earliest: 9
  stationery:
    label: a stationery shop
    question: Is it a stationery shop?
    statement: the place is a stationery shop
    examples: Lovely notebooks and pens, Got envelopes and printer paper
    words: stationery, stationery shop, stationer, office supplies
    categories: stationery, office equipment
    is_kind: true
    scene: outing
    covers: shopping
    earliest: 9
  liquor_store:
    label: a liquor store
    question: Is it a liquor store?
    statement: the place is a liquor store
    examples: Huge range of bottles to take home, Staff picked a great wine for us
    words: liquor store, off-licence, bottle shop, wine shop, package store
    categories: wine and spirits, wine spirits, liquor store
    is_kind: true
    scene: outing
    covers: shopping
    earliest: 10
    stay_minutes: 10
  convenience_store:
    label: a convenience store
    question: Is it a convenience store?
    statement: the place is a convenience store
    examples: Handy for milk and snacks, A small shop that has the basics
    words: convenience store, corner shop, corner store, bodega, minimart
    categories: convenience
    is_kind: true
    scene: outing
    covers: shopping
    stay_minutes: 10
  butcher:
    label: a butcher
    question: Is it a butcher?
    statement: the place is a butcher
    examples: They cut the steaks to order, Great homemade sausages to grill
    words: butcher, butcher shop, meat market
    categories: butcher, meat shop
    is_kind: true
    scene: outing
    covers: shopping
    earliest: 7
    stay_minutes: 15
  candy_store:
    label: a candy store
    question: Is it a candy store?
    statement: the place is a candy store
    examples: Jars of old-fashioned candy, Homemade fudge and toffee
    words: candy store, sweet shop, candy shop, confectioner
    categories: candy store, confectionery
    is_kind: true
    scene: outing
    covers: shopping
    earliest: 9
    stay_minutes: 15
  department_store:
    label: a department store
    question: Is it a department store?
    statement: the place is a department store
    examples: Five floors of everything, Clothes and homeware under one roof
    words: department store
    categories: department store
    is_kind: true
    scene: outing
    covers: shopping
    earliest: 9
