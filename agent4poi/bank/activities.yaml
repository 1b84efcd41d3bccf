# Attractions, sports and nights out. docs/bank.md explains the fields.
affordances:
  bowling:
    label: a bowling alley
    question: Is it a bowling alley?
    statement: the place is a bowling alley
    examples: The lanes are well kept, Bowled two games with shoe rental
    words: bowling, bowling alley, ten-pin bowling
    categories: bowling
    is_kind: true
    scene: outing
    earliest: 10
    stay_minutes: 60
  mini_golf:
    label: a mini golf course
    question: Is it a mini golf course?
    statement: the place is a mini golf course
    examples: Eighteen fun little holes, The windmill hole was a hit
    words: mini golf, miniature golf, crazy golf, putt-putt
    categories: mini golf, miniature golf
    is_kind: true
    scene: outing
    earliest: 9
    stay_minutes: 60
  golf:
    label: a golf course
    question: Is it a golf course?
    statement: the place is a golf course
    examples: Fast greens and lush fairways, Easy to get a tee time
    words: golf, golf course, golf club
    categories: =golf, golf course
    is_kind: true
    scene: outing
    earliest: 6
    stay_minutes: 180
  climbing:
    label: a climbing gym
    question: Is it a climbing gym?
    statement: the place is a climbing gym
    examples: The routes are reset often, Good problems for all levels
    words: climbing gym, climbing wall, bouldering, rock climbing
    categories: climbing
    is_kind: true
    scene: outing
    stay_minutes: 90
  ice_rink:
    label: an ice rink
    question: Is it an ice rink?
    statement: the place is an ice rink
    examples: Smooth ice and cheap skate rental, Public skating every afternoon
    words: ice rink, ice skating, ice skate
    categories: ice rink, skating rink
    is_kind: true
    scene: outing
    earliest: 9
    stay_minutes: 60
  skate_park:
    label: a skate park
    question: Is it a skate park?
    statement: the place is a skate park
    examples: Smooth bowls and rails, Good ramps for beginners
    words: skate park, skatepark
    categories: skate park, skateboard
    is_kind: true
    scene: outing
  tennis:
    label: tennis courts
    question: Does it have tennis courts?
    statement: the place has tennis courts
    examples: The courts are well surfaced, Played doubles under the lights
    words: tennis, tennis court
    categories: tennis
    scene: outing
    earliest: 7
    stay_minutes: 60
  yoga:
    label: yoga classes
    question: Does it offer yoga classes?
    statement: the place offers yoga classes
    examples: A calming vinyasa class, The teacher adjusts every pose
    words: yoga, yoga studio, yoga class
    categories: yoga
    scene: outing
    earliest: 6
    stay_minutes: 60
  boat_rental:
    label: boat rental
    question: Does it rent out boats?
    statement: the place rents out boats
    examples: Rented kayaks for two hours, Took a rowboat out on the lake
    words: boat rental, boat hire, kayak rental, canoe hire
    categories: boat rental, kayaking, boating
    scene: outing
    earliest: 8
    stay_minutes: 90
  boat_tour:
    label: a boat tour
    question: Does it offer boat tours?
    statement: the place offers boat tours
    examples: The captain narrated the whole cruise, Great views from the boat
    words: boat tour, boat trip, river cruise, harbor cruise
    categories: boat tour, boat charter
    is_kind: true
    scene: outing
    earliest: 8
    stay_minutes: 90
  bike_rental:
    label: bike rental
    question: Does it rent out bikes?
    statement: the place rents out bikes
    examples: Rented bikes for the day, Helmets and locks were included
    words: bike rental, bike hire, cycle hire, bicycle rental
    categories: bike rental, bicycle rental
    scene: outing
  horse_riding:
    label: a riding stable
    question: Does it offer horse riding?
    statement: the place offers horse riding
    examples: Gentle horses and a patient guide, A lovely trail ride
    words: horse riding, horseback riding, riding stable, pony trekking
    categories: horseback riding, horse riding
    is_kind: true
    scene: outing
    earliest: 8
    stay_minutes: 90
  theme_park:
    label: a theme park
    question: Is it a theme park?
    statement: the place is a theme park
    examples: The coasters are thrilling, Rides for every age
    words: theme park, amusement park, funfair
    categories: amusement park, theme park
    is_kind: true
    scene: outing
    earliest: 9
    stay_minutes: 240
  water_park:
    label: a water park
    question: Is it a water park?
    statement: the place is a water park
    examples: Huge slides and a wave pool, Floated the lazy river all day
    words: water park, waterpark, water slides
    categories: water park
    is_kind: true
    scene: outing
    earliest: 9
    stay_minutes: 180
  trampoline_park:
    label: a trampoline park
    question: Is it a trampoline park?
    statement: the place is a trampoline park
    examples: Wall to wall trampolines, The foam pit was a hit
    words: trampoline park, trampolining
    categories: trampoline
    is_kind: true
    scene: outing
    earliest: 9
    stay_minutes: 60
  escape_room:
    label: an escape room
    question: Is it an escape room?
    statement: the place is an escape room
    examples: Clever puzzles and a great game master, We got out with a minute left
    words: escape room, escape game
    categories: escape game
    is_kind: true
    scene: outing
    earliest: 10
    stay_minutes: 60
  go_karts:
    label: a go-kart track
    question: Is it a go-kart track?
    statement: the place is a go-kart track
    examples: Fast karts and a twisty track, We raced three heats
    words: go-kart, go-karting, karting
    categories: go kart, karting
    is_kind: true
    scene: outing
    earliest: 10
    stay_minutes: 60
  laser_tag:
    label: a laser tag arena
    question: Is it a laser tag arena?
    statement: the place is a laser tag arena
    examples: A big two-level arena, The vests and guns all worked
    words: laser tag, laser quest
    categories: laser tag
    is_kind: true
    scene: outing
    earliest: 10
    stay_minutes: 60
  casino:
    label: a casino
    question: Is it a casino?
    statement: the place is a casino
    examples: Plenty of slots and tables, Friendly blackjack dealers
    words: casino, gambling
    categories: casino
    is_kind: true
    scene: outing
    stay_minutes: 120
  comedy_club:
    label: a comedy club
    question: Is it a comedy club?
    statement: the place is a comedy club
    examples: The headliner was hilarious, Great lineup of comics
    words: comedy club, stand-up comedy, comedy show, comedy night
    categories: comedy club
    is_kind: true
    scene: outing
    earliest: 14
    stay_minutes: 90
  jazz:
    label: jazz
    question: Does it have jazz?
    statement: the place has jazz
    examples: A superb jazz trio, Late sets with a great sax player
    words: jazz, jazz club, live jazz, jazz bar
    categories: jazz
    covers: music
    earliest: 14
  trivia:
    label: a quiz night
    question: Does it have a quiz night?
    statement: the place has a quiz night
    examples: Trivia on Tuesdays is packed, Our team won the quiz
    words: trivia, trivia night, pub quiz, quiz night
    categories: trivia
    earliest: 14
  gay_bar:
    label: a gay bar
    question: Is it a gay bar?
    statement: the place is a gay bar
    examples: The heart of the queer scene, A friendly gay crowd
    words: gay bar, queer bar, lgbt bar, gay club
    categories: gay bar
    is_kind: true
    scene: dining
    covers: bar, alcohol
    earliest: 14
    stay_minutes: 60
  hookah:
    label: hookah
    question: Does it have hookah?
    statement: the place has hookah
    examples: Smooth shisha in many flavors, They change the coals often
    words: hookah, shisha, hookah bar, shisha lounge
    categories: hookah
    earliest: 14
    stay_minutes: 60
  castle:
    label: a castle
    question: Is it a castle?
    statement: the place is a castle
    examples: Climbed the castle towers, Great views from the ramparts
    words: castle, fortress
    categories: castle, =fort
    is_kind: true
    scene: outing
    earliest: 8
    stay_minutes: 90
  church:
    label: a church
    question: Is it a church?
    statement: the place is a church
    examples: A beautiful nave and altar, Sunday mass was welcoming
    words: church, cathedral, chapel, basilica
    categories: church, cathedral
    is_kind: true
    scene: outing
    earliest: 7
    stay_minutes: 30
  planetarium:
    label: a planetarium
    question: Is it a planetarium?
    statement: the place is a planetarium
    examples: The dome show was stunning, Learned all the constellations
    words: planetarium
    categories: planetarium
    is_kind: true
    scene: outing
    earliest: 9
    stay_minutes: 60
  petting_zoo:
    label: a petting zoo
    question: Is it a petting zoo?
    statement: the place is a petting zoo
    examples: The kids fed the goats, You can stroke the rabbits
    words: petting zoo, petting farm, children's farm
    categories: petting zoo
    is_kind: true
    scene: outing
    covers: animals
    earliest: 9
    stay_minutes: 90
  guided_tours:
    label: guided tours
    question: Does it offer guided tours?
    statement: the place offers guided tours
    examples: Our guide was full of stories, The tour lasts an hour
    words: guided tour, tour guide
    categories: =tour, walking tour
  cooking_class:
    label: a cooking class
    question: Does it offer cooking classes?
    statement: the place offers cooking classes
    examples: We made the meal ourselves, The chef taught us patiently
    words: cooking class, cookery class, cooking school, cookery school
    categories: cooking class, cooking school
    is_kind: true
    scene: outing
    earliest: 9
    stay_minutes: 150
  pottery_class:
    label: a pottery studio
    question: Does it offer pottery classes?
    statement: the place offers pottery classes
    examples: Threw my first bowl, They glaze and fire your pieces
    words: pottery class, pottery studio, ceramics class
    categories: pottery class, paint-your-own pottery
    is_kind: true
    scene: outing
    earliest: 9
    stay_minutes: 120
