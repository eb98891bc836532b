//! The animals of a sound scene: a pet, and up to five others that suit each other.

use super::Dice;

/// Every species, with all that they refer to. Each of the map's five markers has one kind of animal, or none.
pub(super) fn draw(dice: &mut Dice) -> String {
    let mut text = format!(
        "[player]\ntoughness = 1\ndamage = {}\n\n[time]\nday = {}\n\n[items.crate]\n\n[items.hay]\nfrom = ['grass']\nrots = 10\n\n\
         [calls.alarm]\nheeded_by = ['guard', 'deer']\n\n[[spawn]]\nitem = 'crate'\nmarker = 'c'\n",
        dice.pick(&[0.05, 0.2, 0.5]),
        dice.pick(&[60, 120, 600]),
    );
    type Describe = fn(&mut Dice) -> String;
    let kinds: [(&str, Describe, usize); 6] = [
        ("dog", dog, 0),
        ("deer", deer, 6),
        ("wolf", wolf, 3),
        ("porter", porter, 4),
        ("guard", guard, 3),
        ("crow", crow, 4),
    ];
    for (marker, (name, keys, most)) in kinds.into_iter().enumerate() {
        text += &format!("\n[species.{name}]\n{}{}{}", body(dice), thirst(dice), keys(dice));
        if marker > 0 {
            let count = if dice.one_in(3) { 1 } else { dice.between(1, most) };
            text += &format!("\n[[spawn]]\nspecies = '{name}'\nmarker = '{marker}'\ncount = {count}\n");
        }
    }
    text
}

fn body(dice: &mut Dice) -> String {
    format!(
        "walk = {}\nrun = {}\nturn = {}\nradius = {}\nthink = {}\nsenses.view = {}\nsenses.smell = 256\nzones.green = {}\n",
        dice.between(18, 34),
        dice.between(52, 84),
        dice.pick(&[240, 540, 900]),
        dice.between(3, 7),
        dice.pick(&[2, 4, 8]),
        dice.pick(&[200, 270, 360]),
        dice.pick(&[72, 96, 140]),
    )
}

fn thirst(dice: &mut Dice) -> String {
    if dice.one_in(3) {
        return String::new();
    }
    format!(
        "needs.thirst = {{ rises = {}, kills = {} }}\nstimuli.thirst = [0, 0.6]\nreactions.drink = {{ do = {}, scale = {}, thirst = {} }}\n",
        dice.between(40, 90),
        dice.between(50, 80),
        dice.pick(&[
            "['go water', 'wait 2', 'lower thirst']",
            "['run water', 'lower thirst 0.7', 'wait 1']",
            "['go water', 'face water 1', 'lower thirst', 'wander 2']",
        ]),
        dice.pick(&[0.2, 0.6, 1.0]),
        dice.pick(&["1", "{ curve = 'power' }"]),
    )
}

/// Some of the lines, each one time in two.
fn some(dice: &mut Dice, lines: &[&str]) -> String {
    lines.iter().filter(|_| dice.one_in(2)).flat_map(|line| [line, "\n"]).collect()
}

fn dog(dice: &mut Dice) -> String {
    let weapon = dice.pick(&["damage = 0.2", "shots = { damage = 0.1 }"]);
    let tame = some(
        dice,
        &[
            "reactions.defend = { do = ['attack attacker of friend'], urgent = true }",
            "reactions.fetch = { do = ['take hay', 'go friend', 'drop'], scale = 0.7, every = 20 }",
            "reactions.nap = { do = ['sleep 20'], scale = 0.9, every = 15, light = { veto = true, falling = true } }",
        ],
    );
    format!(
        "bait = true\n{weapon}\nmemory = {{ meal = 0.45, lasts = 2000, wound = {} }}\n\n[species.dog.states.tame]\n\
         when.trust.above = 0.8\nreactions.heel = {{ do = ['follow friend'], scale = 0.6 }}\n{tame}",
        dice.pick(&[0.05, 0.4]),
    )
}

fn deer(dice: &mut Dice) -> String {
    let keys = some(
        dice,
        &[
            "herds = ['deer']",
            "life.carcass = 8",
            "memory = {}",
            "reactions.warn = { do = ['call alarm threat'], urgent = true, every = 6 }",
            "reactions.bolt = { do = ['avoid alarm 80'], scale = 0.7, every = 5 }",
            "reactions.eat.do = ['eat', 'raise caution 0.1', 'wait 0.5']",
            "states.lame = { when.health.below = 0.5, walk = 16, run = 40 }",
        ],
    );
    format!(
        "eats = ['grass']\nfears = {}\nlife.hunger = 70\nlife.starve = 90\n{keys}",
        dice.pick(&["['wolf']", "['wolf', 'player']"])
    )
}

fn wolf(dice: &mut Dice) -> String {
    let steps = dice.pick(&[
        "",
        "reactions.attack.do = ['surround', 'attack']\n",
        "reactions.approach.do = ['stalk prey']\n",
        "reactions.attack.do = ['attack', 'wait 2']\n",
    ]);
    let keys = some(
        dice,
        &[
            "attacks = ['player']",
            "herds = ['wolf']",
            "chase = 'lead'",
            "life.stamina = 0",
            "reactions.doze = { do = ['go home', 'sleep 30'], scale = 0.8, light = { veto = true } }",
            "states.beaten = { when.health.below = 0.6, attacks = [], fears = ['player', 'dog', 'guard'] }",
        ],
    );
    format!(
        "eats = ['deer']\nlife.hunger = 90\nlife.starve = 400\ndamage = {}\n{steps}{keys}",
        dice.pick(&[0.05, 0.2, 0.4])
    )
}

fn porter(dice: &mut Dice) -> String {
    let job = dice.pick(&[
        "['take crate', 'go store', 'drop']",
        "['go grass', 'wait 1', 'take hay', 'go store', 'drop', 'wander 3']",
        "['take crate', 'run store', 'drop', 'wait 1']",
    ]);
    let keys = some(
        dice,
        &[
            "fears = ['player', 'wolf']",
            "reactions.gather = { do = ['take hay', 'go home', 'drop'], scale = 0.5, every = 10 }",
            "reactions.gossip = { do = ['follow ally 3'], scale = 0.7, every = 20 }",
            "states.laden = { when.cargo.above = 0.5, run = 45 }",
        ],
    );
    format!("reactions.haul = {{ do = {job}, scale = 0.6 }}\n{keys}")
}

fn guard(dice: &mut Dice) -> String {
    let weapon = dice.pick(&[
        "damage = 0.1\n",
        "shots = { damage = 0.05 }\n",
        "shots = { damage = 0.05 }\nreactions.attack.do = ['avoid 40', 'attack']\n",
    ]);
    let keys = some(
        dice,
        &[
            "roam = 'still'",
            "home.range = 80",
            "reactions.shout = { do = ['call alarm prey'], urgent = true, every = 4 }",
            "reactions.relay = { do = ['call alarm alarm'], every = 4 }",
            "reactions.answer = { do = ['run alarm', 'search 3'], scale = 0.5 }",
            "reactions.avenge = { do = ['attack attacker of ally'], urgent = true }",
            "states.routed = { when.health.below = 0.4, attacks = [], fears = ['player', 'wolf'] }",
            "states.bold = { when.allies.above = 0.3, toughness = 0.5 }",
        ],
    );
    format!("attacks = {}\n{weapon}{keys}", dice.pick(&["['wolf']", "['player']", "['player', 'wolf']"]))
}

fn crow(dice: &mut Dice) -> String {
    let keys = some(
        dice,
        &[
            "flies = true",
            "fears = ['player', 'dog']",
            "reactions.tidy = { do = ['take crate', 'go store', 'drop'], scale = 0.5 }",
            "reactions.roost = { do = ['hide 8'], scale = 0.6, every = 10 }",
            "states.uneasy = { when.threats.above = 0.1, walk = 36 }",
        ],
    );
    format!("eats = ['carcass']\nlife.hunger = 100\nlife.starve = 400\n{keys}")
}
